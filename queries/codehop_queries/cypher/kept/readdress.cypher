// Give records the new ids, or the fingerprints, of their ends.
// $rows: each record's key, and the properties to set
UNWIND $rows AS row
MATCH (kept:_Kept {_key: row[0]})
SET kept += row[1]
