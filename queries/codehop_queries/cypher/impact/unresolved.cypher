// Those with an unresolved call or read of each of some names.
// $project: the project's name
// $names: the names
UNWIND $names AS name
MATCH (called:Code {project: $project, id: 'unresolved:' + name})
USING INDEX SEEK called:Code(project, id)
MATCH (called)<-[call:CALLS_UNRESOLVED]-(caller)
RETURN collect([name, elementId(caller), call.lines, coalesce(call.reasons, [])]) AS calls
