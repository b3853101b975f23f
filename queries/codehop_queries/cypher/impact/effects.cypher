// For each of some nodes: the variables that it writes, the functions that its users pass its
// value to, its overrides, and what links to a route that is named after it.
// $project: the project's name
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (node) WHERE elementId(node) = key
CALL (node) {
  MATCH (node)-[flow:DATA_FLOWS]->(other:Variable)
  RETURN 'writes' AS relation, other, flow.lines AS lines
  UNION
  MATCH (node)-[:DATA_FLOWS]->(user)-[flow:DATA_FLOWS]->(other:Function|Method)
  WHERE node.id IN flow.source_slots AND user.project = $project
  RETURN 'feeds' AS relation, other, null AS lines
  UNION
  MATCH (node)<-[:OVERRIDES]-(other)
  RETURN 'overridden' AS relation, other, null AS lines
  UNION
  MATCH (node)<-[:HANDLES]-(:Route {named_after_handler: true})<-[link:REFERENCES]-(other)
  RETURN 'linked by name' AS relation, other, link.lines AS lines
}
WITH key, relation, other, lines WHERE other.project = $project
RETURN collect([key, relation, elementId(other), lines]) AS relations
