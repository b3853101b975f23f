// A file's text, compressed. No row if it is not stored.
// $project: the project's name
// $path: the file's id
MATCH (state:_Ledger {_project: $project})
MATCH (file:_Part {_copy: state._live, _name: $path})
USING INDEX file:_Part(_copy, _name)
WHERE file._source IS NOT NULL
RETURN file._source AS packed
