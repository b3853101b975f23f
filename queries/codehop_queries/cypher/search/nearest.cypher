// Of the vectors that a space's index finds nearest, those whose nodes pass a filter.
// $index: the space's index
// $candidates: how many to ask it for
// $vector: the question's
// $project: the project's name
// $kinds: the kinds of which a node must be one
// $roles: the roles of which it needs one, or null
// $files: the files in one of which it must be, or null
// $ids: the ids of which it must have one, or null
// $include_tests: whether it may be test code
// $limit: how many to return
CALL db.index.vector.queryNodes($index, $candidates, $vector) YIELD node AS stored
MATCH (n:Code {project: $project, id: stored._id})
USING INDEX n:Code(project, id)
WHERE n._passage = stored._passage
  AND n.kind IN $kinds AND ($include_tests OR NOT n.is_test)
  AND ($roles IS NULL OR any(role IN n.roles WHERE role IN $roles))
  AND ($files IS NULL OR n.file IN $files) AND ($ids IS NULL OR n.id IN $ids)
RETURN n.id AS id, 2 * vector.similarity.cosine(stored._vector, $vector) - 1 AS score
ORDER BY score DESC, id LIMIT $limit
