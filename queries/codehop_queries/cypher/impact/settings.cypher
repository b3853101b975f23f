// The compressed texts of the files that say where and how tests are run.
// $project: the project's name
// $endings: how their paths end
MATCH (state:_Ledger {_project: $project})
MATCH (part:_Part {_copy: state._live})
USING INDEX part:_Part(_copy, _name)
WHERE part._name IS NOT NULL AND any(ending IN $endings WHERE '/' + part._name ENDS WITH ending)
WITH part WHERE part._source IS NOT NULL
RETURN collect([part._name, part._source]) AS files
