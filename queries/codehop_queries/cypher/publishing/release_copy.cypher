// End the lease on a copy.
// $key: the copy's key
MATCH (copy:_Copy {_key: $key})
SET copy._renewed = 0
