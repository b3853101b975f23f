// Those of some tests that a project still has.
// $project: the project's name
// $ids: the tests' ids
UNWIND $ids AS id
MATCH (n:Code {project: $project, id: id})
RETURN collect(n {.id, .project, .name, .kind, .file, .line}) AS tests
