// Delete the record of a copy that has been swept or made public.
// $key: the copy's key
MATCH (copy:_Copy {_key: $key})
DELETE copy
