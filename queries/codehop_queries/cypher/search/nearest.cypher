// Of the vectors that a space's index finds nearest, those whose nodes pass a filter.
// $index: the space's index
// $candidates: how many to ask it for
// $vector: the question's
// $project: the project's name
// $only: a `SearchFilter`, in which null lets every node through
// $limit: how many to return
CALL db.index.vector.queryNodes($index, $candidates, $vector) YIELD node AS stored
MATCH (n:Code {project: $project, id: stored._id})
USING INDEX SEEK n:Code(project, id)
WHERE coalesce(n.`~passage`, n._passage) = stored._passage
  AND n.kind IN $only.kinds AND ($only.include_tests OR NOT n.is_test)
  AND ($only.include_generated OR n.generated IS NULL)
  AND ($only.roles IS NULL OR any(role IN n.roles WHERE role IN $only.roles))
  AND ($only.files IS NULL OR n.file IN $only.files)
  AND ($only.ids IS NULL OR n.id IN $only.ids)
RETURN n.id AS id, 2 * vector.similarity.cosine(stored._vector, $vector) - 1 AS score
ORDER BY score DESC, id LIMIT $limit
