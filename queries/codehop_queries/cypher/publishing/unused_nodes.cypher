// Those of some public nodes that no edge made by publishing leads to.
// $ids: the nodes' ids
// $project: the project's name
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX node:Code(project, id)
WHERE NOT EXISTS { MATCH (node)<-[edge]-() WHERE edge._own }
RETURN collect(id) AS ids
