// The file of each of some public nodes, or null if it has none.
// $ids: the nodes' ids
// $project: the project's name
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX SEEK node:Code(project, id)
RETURN id, node.file AS file
