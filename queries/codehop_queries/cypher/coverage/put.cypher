// Store the parts of a project's recorded coverage.
// $project: the project's name
// $parts: the name, the file's digest and the packed content of each
UNWIND $parts AS part
CREATE (:_Coverage {_project: $project, _name: part[0], _digest: part[1], _packed: part[2]})
