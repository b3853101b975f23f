// What following a value needs to know of some nodes: their slots, and their place in dispatch.
// $keys: the nodes' element ids
// $visible: the projects that the caller may see; null for all
UNWIND $keys AS key
MATCH (node) WHERE elementId(node) = key
RETURN collect([
  key, coalesce(toStringOrNull(node.id), key), node.file, coalesce(node.is_test = true, false),
  coalesce(node.parameters, []), coalesce(node.returned_slots, []),
  EXISTS { (node)<-[:OVERRIDES]-() },
  COLLECT { MATCH chain = (node)-[:OVERRIDES*1..]->(declared)
            WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
            RETURN DISTINCT elementId(declared) },
  coalesce(toStringOrNull(node.project), '')
]) AS nodes
