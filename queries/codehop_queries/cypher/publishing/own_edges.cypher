// The edges that publishing made from some nodes.
// $ids: the nodes' ids
// $project: the project's name
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX SEEK node:Code(project, id)
MATCH (node)-[edge]->(target)
WHERE edge._own
RETURN id AS source, type(edge) AS type, target.id AS target, properties(edge) AS properties,
elementId(edge) AS element
