// For each of some nodes: whether a call in it may reach an override, and whether it is one.
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (node) WHERE elementId(node) = key
RETURN collect([
  key,
  EXISTS { MATCH (node)-[call:CALLS]->(declared)
           WHERE call.dispatch = true AND EXISTS { (declared)<-[:OVERRIDES]-() } },
  EXISTS { (node)-[:OVERRIDES]->() }
]) AS nodes
