// Move labels and some properties from records to nodes. A record goes once it is empty.
// $rows: each record's key, the node's element id, and the names of the properties
// $prefix: what a record puts before the name of each property
UNWIND $rows AS row
MATCH (kept:_Kept {_key: row[0]})
MATCH (node) WHERE elementId(node) = row[1]
WITH row, kept, node, kept._labels AS labels
SET node:$(labels), kept._labels = []
FOREACH (key IN row[2] | SET node[key] = kept[$prefix + key] REMOVE kept[$prefix + key])
WITH kept WHERE none(key IN keys(kept) WHERE key STARTS WITH $prefix)
DELETE kept
