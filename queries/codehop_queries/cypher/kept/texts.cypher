// The compressed text of some files of a version.
// $key: the version's key
// $names: the files' paths
UNWIND $names AS name
MATCH (file:_Part {_copy: $key, _name: name})
USING INDEX file:_Part(_copy, _name)
WHERE file._source IS NOT NULL
RETURN collect([name, file._source]) AS texts
