// Delete public nodes, with whatever is attached to them.
// $ids: the nodes' ids
// $project: the project's name
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX SEEK node:Code(project, id)
DETACH DELETE node
