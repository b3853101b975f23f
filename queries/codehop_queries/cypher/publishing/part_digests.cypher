// The name and digest of each part of a copy.
// $key: the copy's key
MATCH (part:_Part {_copy: $key})
USING INDEX part:_Part(_copy, _name)
WHERE part._name IS NOT NULL
RETURN collect([part._name, part._digest]) AS digests
