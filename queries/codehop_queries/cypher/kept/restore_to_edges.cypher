// Move some properties from records to codehop's relationships. A record goes once it is empty.
// $rows: each record's key, the relationship's element id, and the names of the properties
// $prefix: what a record puts before the name of each property
UNWIND $rows AS row
MATCH (kept:_Kept {_key: row[0]})
MATCH ()-[edge]->() WHERE elementId(edge) = row[1]
FOREACH (key IN row[2] | SET edge[key] = kept[$prefix + key] REMOVE kept[$prefix + key])
WITH kept WHERE none(key IN keys(kept) WHERE key STARTS WITH $prefix)
DELETE kept
