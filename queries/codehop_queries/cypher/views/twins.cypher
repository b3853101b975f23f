// The element ids of those nodes of a project that have some ids.
// $project: the project's name
// $ids: the ids
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX SEEK node:Code(project, id)
RETURN collect([id, elementId(node)]) AS keys
