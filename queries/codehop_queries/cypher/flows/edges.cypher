// The values that arrive in some slots or leave them, with the node and the slot at the other end.
// $slots: pairs of a node's element id and one of its slots
// $inbound: true for those that arrive
// $visible: the projects that the caller may see; null for all
UNWIND $slots AS pair
WITH pair[0] AS key, collect(pair[1]) AS slots
MATCH (node) WHERE elementId(node) = key
UNWIND CASE WHEN $inbound
  THEN [(node)<-[edge:DATA_FLOWS]-(next) | [next, edge.target_slots, edge.source_slots, edge]]
  ELSE [(node)-[edge:DATA_FLOWS]->(next) | [next, edge.source_slots, edge.target_slots, edge]]
END AS flow
WITH key, slots, flow[0] AS next, flow[1] AS near, flow[2] AS far, flow[3] AS edge
WHERE $visible IS NULL OR next.project IN $visible
UNWIND [i IN range(0, size(near) - 1) WHERE near[i] IN slots] AS i
RETURN collect([key, near[i], elementId(next), far[i], edge.lines[i]]) AS flows
