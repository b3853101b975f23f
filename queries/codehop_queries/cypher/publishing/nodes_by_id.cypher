// Some public nodes, with all their properties.
// $ids: the nodes' ids
// $project: the project's name
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX SEEK node:Code(project, id)
RETURN collect(properties(node)) AS nodes
