// A file's text, compressed. No row if it is not stored.
// $project: the project's name
// $path: the file's id
MATCH (ledger:_Ledger {_project: $project})
MATCH (part:_Part {_copy: ledger._live, _name: $path})
USING INDEX part:_Part(_copy, _name)
WHERE part._source IS NOT NULL
RETURN part._source AS packed
