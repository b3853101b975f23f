// Extend the lease on a version being built. No row if it has been condemned.
// $key: the version's key
MATCH (version:_Copy {_key: $key})
WHERE NOT version._condemned
SET version._renewed = timestamp()
RETURN version._key AS key
