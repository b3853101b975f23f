// The code that has an unresolved call of one of some names.
// $project: the project's name
// $names: the names
UNWIND $names AS name
MATCH (called:Code {project: $project, id: 'unresolved:' + name})
USING INDEX SEEK called:Code(project, id)
MATCH (called)<-[:CALLS_UNRESOLVED]-(caller)
RETURN collect([elementId(caller), name]) AS found
