// Give more properties to nodes that a hidden version already has.
// $rows: each node's element id, and those properties
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
SET node += row[1]
