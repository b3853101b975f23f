// The digests of some files, and of the nodes in them.
// $names: the files' names
// $key: the version's key
UNWIND $names AS name
MATCH (file:_Part {_copy: $key, _name: name})
USING INDEX file:_Part(_copy, _name)
RETURN name, file._digest AS digest, file._entries AS entries
