// The best nodes by PageRank, the score of each file, and the sum of all scores.
// Seeds are not listed, nor are the nodes to which no score flowed.
// $graph: the projection's name
// $seeds: element ids of the nodes at which the walk restarts; with none, it restarts anywhere
// $threads: how many to compute with
// $limit: the most nodes to list
CALL gds.pageRank.stream($graph, {
  sourceNodes: COLLECT { UNWIND $seeds AS key MATCH (seed) WHERE elementId(seed) = key RETURN seed },
  relationshipWeightProperty: 'confidence', dampingFactor: 0.85, maxIterations: 80, tolerance: 1e-8,
  concurrency: $threads
}) YIELD nodeId, score
WHERE score > 0
WITH gds.util.asNode(nodeId) AS node, round(score, 10) AS score
ORDER BY score DESC, node.id
// Without seeds, every node starts with 1 - dampingFactor.
WITH node, score, CASE
  WHEN size($seeds) = 0 THEN score > 0.15 + 1e-9 ELSE NOT elementId(node) IN $seeds
END AS listed
WITH sum(score) AS whole, collect(CASE WHEN listed THEN {node: node, score: score} END) AS ranked
// An importing WITH lets go of the list. CALL (ranked) or COLLECT {} would make it a grouping key,
// and Neo4j would count its memory once for each file.
CALL {
  WITH ranked
  UNWIND ranked AS row
  WITH toStringOrNull(row.node.file) AS file, sum(row.score) AS score
  WHERE file IS NOT NULL
  RETURN collect({file: file, score: score}) AS files
}
RETURN whole, size(ranked) AS total, files,
  [row IN ranked[..$limit] | {
    key: elementId(row.node), score: row.score, is_test: coalesce(row.node.is_test = true, false)
  }] AS nodes
