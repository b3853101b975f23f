// The passages that have no vector in a space, those most often searched for first.
// $project: the project's name
// $space: the space's key
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL AND coalesce(n.`~passage`, n._passage) IS NOT NULL
OPTIONAL MATCH (stored:_Vector {_space: $space, _id: n.id})
USING INDEX stored:_Vector(_space, _id)
WITH n, stored WHERE stored IS NULL OR stored._passage <> coalesce(n.`~passage`, n._passage)
RETURN n.id AS id, coalesce(n.`~passage`, n._passage) AS text, n.is_test AS is_test
ORDER BY is_test, n.kind IN ['variable', 'file'], id
