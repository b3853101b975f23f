// The name and digest of each file of a version. A `_Part` node holds one file's digests and text.
// $key: the version's key
MATCH (file:_Part {_copy: $key})
USING INDEX file:_Part(_copy, _name)
WHERE file._name IS NOT NULL
RETURN collect([file._name, file._digest]) AS digests
