// End the lease on a version.
// $key: the version's key
MATCH (version:_Copy {_key: $key})
SET version._renewed = 0
