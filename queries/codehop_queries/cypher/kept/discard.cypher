// Delete records.
// $keys: their keys
UNWIND $keys AS key
MATCH (kept:_Kept {_key: key})
DETACH DELETE kept
RETURN count(*) AS done
