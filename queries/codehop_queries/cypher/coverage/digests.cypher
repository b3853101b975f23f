// The digest of each file of a project that has nodes.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
MATCH (file:_Part {_copy: state._live})
USING INDEX file:_Part(_copy, _name)
WHERE file._name IS NOT NULL AND NOT file._name STARTS WITH '/'
RETURN collect([file._name, file._digest]) AS digests
