// Of all the nodes that pass a filter, those with the nearest vectors.
// $space: the space's key
// $vector: the question's
// $project: the project's name
// $only: a `SearchFilter`, in which null lets every node through
// $limit: how many to return
CALL () {
  UNWIND $only.ids AS id
  MATCH (n:Code {project: $project, id: id})
  USING INDEX SEEK n:Code(project, id)
  RETURN n
  UNION ALL
  UNWIND CASE WHEN $only.ids IS NULL THEN [$project] END AS project
  MATCH (n:Code {project: project})
  USING INDEX SEEK n:Code(project, id)
  WHERE n.id IS NOT NULL
  RETURN n
}
WITH n WHERE coalesce(n.`~passage`, n._passage) IS NOT NULL
  AND n.kind IN $only.kinds AND ($only.include_tests OR NOT n.is_test)
  AND ($only.include_generated OR n.generated IS NULL)
  AND ($only.roles IS NULL OR any(role IN n.roles WHERE role IN $only.roles))
  AND ($only.files IS NULL OR n.file IN $only.files)
  AND ($only.ids IS NULL OR n.id IN $only.ids)
MATCH (stored:_Vector {_space: $space, _id: n.id})
USING INDEX stored:_Vector(_space, _id)
WHERE stored._passage = coalesce(n.`~passage`, n._passage)
RETURN n.id AS id, 2 * vector.similarity.cosine(stored._vector, $vector) - 1 AS score
ORDER BY score DESC, id LIMIT $limit
