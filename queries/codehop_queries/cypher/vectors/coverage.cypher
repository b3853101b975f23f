// How many of a project's passages have a vector in a space.
// $project: the project's name
// $space: the space's key
// $include_tests: whether to count test code
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL AND coalesce(n.`~passage`, n._passage) IS NOT NULL
  AND ($include_tests OR NOT n.is_test)
OPTIONAL MATCH (stored:_Vector {_space: $space, _id: n.id})
USING INDEX stored:_Vector(_space, _id)
WHERE stored._passage = coalesce(n.`~passage`, n._passage)
RETURN count(stored) AS embedded, count(n) AS total
