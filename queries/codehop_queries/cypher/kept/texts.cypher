// The compressed text of some files of a copy.
// $key: the copy's key
// $names: the files' paths
UNWIND $names AS name
MATCH (part:_Part {_copy: $key, _name: name})
USING INDEX part:_Part(_copy, _name)
WHERE part._source IS NOT NULL
RETURN collect([name, part._source]) AS texts
