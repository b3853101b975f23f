// The values that leave some slots, each with the node and the slot at its other end.
// $slots: pairs of a node's element id and one of its slots
// $visible: the projects that the caller may see; null for all
UNWIND $slots AS pair
WITH pair[0] AS key, collect(pair[1]) AS slots
MATCH (node) WHERE elementId(node) = key
MATCH (node)-[edge:DATA_FLOWS]->(next) WHERE $visible IS NULL OR next.project IN $visible
UNWIND range(0, size(edge.source_slots) - 1) AS i
WITH key, slots, edge, next, i WHERE edge.source_slots[i] IN slots
RETURN collect([
  key, edge.source_slots[i], elementId(next), edge.target_slots[i], edge.lines[i]
]) AS flows
