// Add nodes to a hidden copy, and return each one's id with its element id.
// $rows: each node's properties
// $key: the copy's key
UNWIND $rows AS row
CREATE (node:_Hidden {_copy: $key})
SET node += row
RETURN collect([row.id, elementId(node)]) AS elements
