// The compressed texts of some files, and of all the files in some folders.
// $project: the project's name
// $paths: files' ids, and folders' paths, which end in a slash
MATCH (ledger:_Ledger {_project: $project})
UNWIND $paths AS path
MATCH (part:_Part {_copy: ledger._live})
USING INDEX part:_Part(_copy, _name)
WHERE part._name STARTS WITH path AND (part._name = path OR path ENDS WITH '/')
  AND part._source IS NOT NULL
RETURN DISTINCT part._name AS path, part._source AS packed
ORDER BY path
