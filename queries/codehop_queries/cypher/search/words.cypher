// The best matches of a full-text query that pass a filter.
// $index: the full-text index
// $lucene: the query
// $project: the project's name
// $only: a `SearchFilter`, in which null lets every node through
// $limit: how many to return
// Every match is read, best first, so the filter loses none.
CALL db.index.fulltext.queryNodes($index, $lucene) YIELD node AS n, score
WHERE n.project = $project
  AND n.kind IN $only.kinds AND ($only.include_tests OR NOT n.is_test)
  AND ($only.include_generated OR n.generated IS NULL)
  AND ($only.roles IS NULL OR any(role IN n.roles WHERE role IN $only.roles))
  AND ($only.files IS NULL OR n.file IN $only.files)
  AND ($only.ids IS NULL OR n.id IN $only.ids)
RETURN n.id AS id, score LIMIT $limit
