// Add edges to a hidden version. If one of their ends has been deleted, this fails.
// $project: the project's name
// $ends: the element ids of the nodes that they join
// $sources: each edge's source, as a position in those
// $targets: its target
// $types: its type
// $properties: its properties
// Two batches that share a node would deadlock, so they take turns at the project's lock.
MATCH (state:_Ledger {_project: $project})
SET state._lock = true
REMOVE state._lock
WITH count(*) AS locked
UNWIND range(0, size($ends) - 1) AS position
MATCH (node) WHERE elementId(node) = $ends[position]
WITH node ORDER BY position
WITH collect(node) AS nodes
UNWIND range(0, size($types) - 1) AS row
WITH row, nodes[$sources[row]] AS source, nodes[$targets[row]] AS target
CREATE (source)-[edge:$($types[row]) {_own: true}]->(target)
SET edge += $properties[row]
