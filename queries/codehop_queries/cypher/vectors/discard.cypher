// Delete vectors, unless a node has their id and passage.
// $project: the project's name
// $rows: each vector's space and id
UNWIND $rows AS row
MATCH (stored:_Vector {_space: row[0], _id: row[1]})
USING INDEX stored:_Vector(_space, _id)
OPTIONAL MATCH (n:Code {project: $project, id: row[1]})
USING INDEX SEEK n:Code(project, id)
WITH stored, n WHERE coalesce(n.`~passage`, n._passage) IS NULL
  OR coalesce(n.`~passage`, n._passage) <> stored._passage
DELETE stored
