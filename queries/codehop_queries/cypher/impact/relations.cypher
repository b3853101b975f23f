// For each of some nodes, what a walk against its edges does not show: what it decorates, who names
// it only as a type or a table, who only hands it to a route, and whether it overrides a
// library's method.
// $project: the project's name
// $keys: the nodes' element ids
// $libraries: the projects that this one has links to
UNWIND $keys AS key
MATCH (node) WHERE elementId(node) = key
CALL (node) {
  MATCH (node)-[edge:DECORATES]->(other)
  RETURN 'decorates' AS relation, other, edge
  UNION ALL
  MATCH (node:Class|Interface)<-[edge:REFERENCES {type_only: true}]-(other)
  RETURN 'typed' AS relation, other, edge
  UNION ALL
  MATCH (node:Class)<-[edge:REFERENCES]-(other) WHERE edge.access IS NOT NULL AND NOT EXISTS {
    MATCH (file:Code {project: $project, id: other.file}) USING INDEX SEEK file:Code(project, id)
    MATCH (file)-[:IMPORTS]->(imported {project: $project}) WHERE 'File' IN labels(imported)
  }
  RETURN 'named as a table' AS relation, other, edge
  UNION ALL
  MATCH (node)<-[edge:CALLS|REFERENCES {on_request: true}]-(other)
  RETURN 'routed by ' + type(edge) AS relation, other, edge
  UNION ALL
  WITH node WHERE size($libraries) > 0
  MATCH (node)(()-[:OVERRIDES]->({project: $project}))*(other)-[edge:OVERRIDES]->(declared)
  WHERE declared.project IN $libraries
  RETURN 'overrides a library' AS relation, other, edge
}
WITH key, relation, other, edge WHERE other.project = $project
RETURN collect([key, relation, elementId(other), edge.lines]) AS relations
