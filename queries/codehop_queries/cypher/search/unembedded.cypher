// Those of some nodes that have no current vector in a space.
// $project: the project's name
// $ids: the nodes' ids
// $space: the space's key
UNWIND $ids AS id
MATCH (n:Code {project: $project, id: id})
USING INDEX SEEK n:Code(project, id)
OPTIONAL MATCH (stored:_Vector {_space: $space, _id: id})
USING INDEX stored:_Vector(_space, _id)
WITH id, n, stored WHERE stored IS NULL OR stored._passage <> coalesce(n.`~passage`, n._passage)
RETURN id
