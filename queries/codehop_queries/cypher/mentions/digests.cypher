// The digest of each stored file that has a text.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
MATCH (part:_Part {_copy: state._live})
USING INDEX part:_Part(_copy, _name)
WHERE part._name IS NOT NULL AND part._source IS NOT NULL
RETURN collect(part._name) AS names, collect(part._digest) AS digests
