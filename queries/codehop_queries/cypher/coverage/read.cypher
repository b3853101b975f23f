// Some parts of a project's recorded coverage.
// $project: the project's name
// $names: files' ids, or the name of the part that lists the tests
UNWIND $names AS name
MATCH (part:_Coverage {_project: $project, _name: name})
RETURN collect([name, part._packed]) AS parts
