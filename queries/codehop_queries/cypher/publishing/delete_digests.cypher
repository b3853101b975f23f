// Delete some files' digests.
// $names: the files' names
// $key: the version's key
UNWIND $names AS name
MATCH (file:_Part {_copy: $key, _name: name})
USING INDEX file:_Part(_copy, _name)
DETACH DELETE file
