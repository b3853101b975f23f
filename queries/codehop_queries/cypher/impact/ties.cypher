// For each of some nodes, what a walk against its edges does not show: what it decorates, the
// variables that it writes, its overrides, and who names it only as a type.
// $keys: the nodes' element ids
// $returned: the slot of a function's result
UNWIND $keys AS key
MATCH (node) WHERE elementId(node) = key
CALL (node) {
  MATCH (node)-[edge:DECORATES]->(other)
  RETURN 'decorates' AS tie, other, edge
  UNION ALL
  MATCH (node)-[edge:DATA_FLOWS]->(other:Variable)
  RETURN 'writes' AS tie, other, edge
  UNION ALL
  MATCH (node:Function|Method)-[edge:DATA_FLOWS]->(other:Function|Method)
  WHERE any(slot IN edge.source_slots WHERE slot <> $returned)
  RETURN 'passes' AS tie, other, edge
  UNION ALL
  MATCH (node)<-[edge:OVERRIDES]-(other)
  RETURN 'overridden' AS tie, other, edge
  UNION ALL
  MATCH (node:Class|Interface)<-[edge:REFERENCES {type_only: true}]-(other)
  RETURN 'typed' AS tie, other, edge
}
RETURN collect([key, tie, elementId(other), edge.lines]) AS ties
