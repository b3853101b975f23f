// A project's vectors, of any model, whose node has changed or gone.
// $project: the project's name
MATCH (space:_Space {_project: $project})
MATCH (stored:_Vector {_space: space._key})
WHERE stored._id IS NOT NULL
OPTIONAL MATCH (n:Code {project: $project, id: stored._id})
USING INDEX SEEK n:Code(project, id)
WITH stored, n WHERE coalesce(n.`~passage`, n._passage) IS NULL
  OR coalesce(n.`~passage`, n._passage) <> stored._passage
RETURN stored._space AS space, stored._id AS id
