// Turn records back into the relationships that others made.
// $rows: each record's key, the element ids of its ends, and the names of its properties
// $prefix: what a record puts before the name of each property
UNWIND $rows AS row
MATCH (kept:_Kept {_key: row[0]})
MATCH (near) WHERE elementId(near) = row[1]
MATCH (far) WHERE elementId(far) = row[2]
WITH row, kept, CASE WHEN kept._inbound THEN far ELSE near END AS source,
CASE WHEN kept._inbound THEN near ELSE far END AS target
CREATE (source)-[edge:$(kept._type)]->(target)
FOREACH (key IN row[3] | SET edge[key] = kept[$prefix + key])
DETACH DELETE kept
