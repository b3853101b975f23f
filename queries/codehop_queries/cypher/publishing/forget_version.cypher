// Delete the record of a version that has been swept or made public.
// $key: the version's key
MATCH (version:_Copy {_key: $key})
DELETE version
