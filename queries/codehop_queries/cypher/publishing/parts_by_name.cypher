// The digests of some parts, and of the nodes in them.
// $names: the parts' names
// $key: the copy's key
UNWIND $names AS name
MATCH (part:_Part {_copy: $key, _name: name})
USING INDEX part:_Part(_copy, _name)
RETURN name, part._digest AS digest, part._entries AS entries
