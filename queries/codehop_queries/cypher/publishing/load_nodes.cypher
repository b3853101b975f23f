// Add nodes to a hidden version, and return their element ids in the same order.
// $rows: each node's properties
// $key: the version's key
UNWIND range(0, size($rows) - 1) AS position
CREATE (node:_Hidden {_copy: $key})
SET node += $rows[position]
WITH node ORDER BY position
RETURN collect(elementId(node)) AS elements
