// Turn records back into the relationships that others made.
// $rows: each record's key, the element ids of its ends, and the names of its properties
// $prefix: what a record puts before the name of each property
UNWIND $rows AS row
MATCH (kept:_Kept {_key: row[0]})
MATCH (source) WHERE elementId(source) = row[CASE WHEN kept._inbound THEN 2 ELSE 1 END]
MATCH (target) WHERE elementId(target) = row[CASE WHEN kept._inbound THEN 1 ELSE 2 END]
CREATE (source)-[edge:$(kept._type)]->(target)
FOREACH (key IN row[3] | SET edge[key] = kept[$prefix + key])
DETACH DELETE kept
