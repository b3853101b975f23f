// The best nodes and files by PageRank, with scores as shares of the whole.
// Seeds are not listed, nor are the nodes to which no score flowed.
// $graph: the projection's name
// $seeds: element ids of the nodes at which the walk restarts; with none, it restarts anywhere
// $limit: the most nodes to list, and files
WITH COLLECT { UNWIND $seeds AS key MATCH (seed) WHERE elementId(seed) = key RETURN seed } AS seeds
CALL gds.pageRank.stream($graph, {
  sourceNodes: seeds, relationshipWeightProperty: 'confidence',
  dampingFactor: 0.85, maxIterations: 80, tolerance: 1e-8
}) YIELD nodeId, score
// Without seeds, every node starts with 1 - dampingFactor.
WITH sum(score) AS whole, collect(
  CASE WHEN score > CASE WHEN size($seeds) = 0 THEN 0.15 + 1e-9 ELSE 0 END THEN [nodeId, score] END
) AS scores
UNWIND scores AS scored
WITH gds.util.asNode(scored[0]) AS node, round(scored[1] / whole, 10) AS score
WHERE NOT elementId(node) IN $seeds
WITH node, score ORDER BY score DESC, node.id
WITH collect({node: node, score: score}) AS ranked
RETURN size(ranked) AS total,
  [row IN ranked[..$limit] | {
    key: elementId(row.node), score: row.score, is_test: coalesce(row.node.is_test = true, false)
  }] AS nodes,
  COLLECT {
    UNWIND ranked AS row
    WITH toStringOrNull(row.node.file) AS file, round(sum(row.score), 10) AS score
    WHERE file IS NOT NULL
    RETURN {file: file, score: score} ORDER BY score DESC, file LIMIT $limit
  } AS files
