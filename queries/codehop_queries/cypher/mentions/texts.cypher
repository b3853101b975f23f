// The compressed texts of some files, each with the names of its local variables.
// $project: the project's name
// $names: the names of the files' parts
MATCH (state:_Ledger {_project: $project})
UNWIND $names AS name
MATCH (part:_Part {_copy: state._live, _name: name})
USING INDEX part:_Part(_copy, _name)
OPTIONAL MATCH (file:Code {project: $project, id: name})
USING INDEX SEEK file:Code(project, id)
RETURN collect([name, part._source, coalesce(file.`~locals`, '')]) AS files
