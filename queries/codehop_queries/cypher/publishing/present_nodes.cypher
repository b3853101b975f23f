// Those of some ids that public nodes have.
// $ids: the ids
// $project: the project's name
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX node:Code(project, id)
RETURN collect(id) AS ids
