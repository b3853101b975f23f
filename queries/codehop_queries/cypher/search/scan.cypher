// Of all the nodes that pass a filter, those with the nearest vectors.
// $space: the space's key
// $vector: the question's
// $project: the project's name
// $kinds: the kinds of which a node must be one
// $roles: the roles of which it needs one, or null
// $files: the files in one of which it must be, or null
// $ids: the ids of which it must have one, or null
// $include_tests: whether it may be test code
// $limit: how many to return
CALL () {
  UNWIND $ids AS id
  MATCH (n:Code {project: $project, id: id})
  USING INDEX n:Code(project, id)
  RETURN n
  UNION ALL
  UNWIND CASE WHEN $ids IS NULL THEN [$project] END AS project
  MATCH (n:Code {project: project})
  USING INDEX n:Code(project, id)
  WHERE n.id IS NOT NULL
  RETURN n
}
WITH n WHERE n._passage IS NOT NULL
  AND n.kind IN $kinds AND ($include_tests OR NOT n.is_test)
  AND ($roles IS NULL OR any(role IN n.roles WHERE role IN $roles))
  AND ($files IS NULL OR n.file IN $files) AND ($ids IS NULL OR n.id IN $ids)
MATCH (stored:_Vector {_space: $space, _id: n.id})
USING INDEX stored:_Vector(_space, _id)
WHERE stored._passage = n._passage
RETURN n.id AS id, 2 * vector.similarity.cosine(stored._vector, $vector) - 1 AS score
ORDER BY score DESC, id LIMIT $limit
