// The name and digest of each file of a project's public version that holds any word.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
MATCH (file:_Part {_copy: state._live})
USING INDEX file:_Part(_copy, _name)
WHERE file._name IS NOT NULL AND trim(file._words) <> ''
RETURN collect([file._name, file._digest]) AS digests
