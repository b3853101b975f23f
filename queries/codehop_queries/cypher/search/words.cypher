// The best matches of a full-text query that pass a filter.
// $index: the full-text index
// $lucene: the query
// $project: the project's name
// $kinds: the kinds of which a node must be one
// $roles: the roles of which it needs one, or null
// $files: the files in one of which it must be, or null
// $ids: the ids of which it must have one, or null
// $include_tests: whether it may be test code
// $limit: how many to return
// Every hit is on offer, best first, so the filter loses none.
CALL db.index.fulltext.queryNodes($index, $lucene) YIELD node AS n, score
WHERE n.project = $project
  AND n.kind IN $kinds AND ($include_tests OR NOT n.is_test)
  AND ($roles IS NULL OR any(role IN n.roles WHERE role IN $roles))
  AND ($files IS NULL OR n.file IN $files) AND ($ids IS NULL OR n.id IN $ids)
RETURN n.id AS id, score LIMIT $limit
