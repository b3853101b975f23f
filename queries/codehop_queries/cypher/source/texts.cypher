// The compressed texts of some files, and of all the files in some folders.
// $project: the project's name
// $paths: files' ids, and folders' paths, which end in a slash
MATCH (state:_Ledger {_project: $project})
UNWIND $paths AS path
MATCH (file:_Part {_copy: state._live})
USING INDEX file:_Part(_copy, _name)
WHERE file._name STARTS WITH path AND (file._name = path OR path ENDS WITH '/')
  AND file._source IS NOT NULL
RETURN DISTINCT file._name AS path, file._source AS packed
ORDER BY path
