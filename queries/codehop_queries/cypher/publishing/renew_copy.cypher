// Extend the lease on a copy being built. No row if it has been condemned.
// $key: the copy's key
MATCH (copy:_Copy {_key: $key})
WHERE NOT copy._condemned
SET copy._renewed = timestamp()
RETURN copy._key AS key
