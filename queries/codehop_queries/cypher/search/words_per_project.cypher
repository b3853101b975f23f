// As search/words, but scored from one project alone. The index's own scores rest on how common a
// word is in all projects, which a caller who is limited to some must not learn.
// $index: the full-text index
// $clauses: a `lucene` query for one term in one `field`, with its `weight`
// $size: how many nodes the project has
// $project: the project's name
// $only: a `SearchFilter`, in which null lets every node through
// $limit: how many to return
UNWIND $clauses AS clause
CALL (clause) {
  CALL db.index.fulltext.queryNodes($index, clause.lucene) YIELD node, score
  WHERE node.project = $project AND score > 0
  RETURN collect(node) AS matches
}
UNWIND matches AS n
WITH n, clause, size(matches) AS frequency
WHERE n.kind IN $only.kinds AND ($only.include_tests OR NOT n.is_test)
  AND ($only.include_generated OR n.generated IS NULL)
  AND ($only.roles IS NULL OR any(role IN n.roles WHERE role IN $only.roles))
  AND ($only.files IS NULL OR n.file IN $only.files)
  AND ($only.ids IS NULL OR n.id IN $only.ids)
WITH n.id AS id, clause.weight * log(1 + toFloat($size) / frequency)
  / log(10 + size(n[clause.field])) AS part
RETURN id, round(sum(part), 6) AS score ORDER BY score DESC, id LIMIT $limit
