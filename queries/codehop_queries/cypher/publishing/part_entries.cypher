// The digests of the nodes in some parts.
// $names: the parts' names
// $key: the copy's key
UNWIND $names AS name
MATCH (part:_Part {_copy: $key, _name: name})
USING INDEX part:_Part(_copy, _name)
RETURN part._entries AS entries
