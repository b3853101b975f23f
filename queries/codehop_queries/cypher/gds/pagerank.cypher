// The best nodes by PageRank, the score of each file, and the sum of all scores.
// Seeds are not listed, nor are the nodes to which no score flowed.
// $graph: the projection's name
// $seeds: element ids of the nodes at which the walk restarts; with none, it restarts anywhere
// $threads: how many to compute with
// $limit: the most nodes to list
// $include_generated: whether to list vendored, minified and generated code
// $hops: how many relationships make one edge. Each then takes its share of the damping.
// $first_virtual: the least id that is no node's
CALL () {
  UNWIND $seeds AS key
  MATCH (seed) WHERE elementId(seed) = key
  RETURN id(seed) AS start
  UNION ALL
  // The walk must not restart at a virtual node.
  WITH $graph AS graph WHERE $hops > 1 AND size($seeds) = 0
  CALL gds.degree.stream(graph) YIELD nodeId WHERE nodeId < $first_virtual
  RETURN nodeId AS start
}
WITH collect(start) AS starts
CALL {
  WITH starts
  WITH starts, 0.85 ^ (1.0 / $hops) AS damping
  WITH starts, damping, {
    relationshipWeightProperty: 'confidence', dampingFactor: damping,
    maxIterations: 79 * $hops + 1, tolerance: CASE $hops WHEN 1 THEN 1e-8 ELSE 1e-10 END,
    concurrency: $threads
  } AS settings
  // An empty sourceNodes means every node in GDS 2.13, and none in 2.26.
  CALL gds.pageRank.stream(
    $graph, CASE WHEN size(starts) = 0 THEN settings ELSE settings {.*, sourceNodes: starts} END
  ) YIELD nodeId, score
  WHERE score > 0 AND nodeId < $first_virtual
  RETURN nodeId, score * ((1 - 0.85) / (1 - damping)) AS score
}
WITH gds.util.asNode(nodeId) AS node, round(score, 10) AS score
ORDER BY score DESC, node.id
// Without seeds, every node starts with 1 - dampingFactor.
WITH node, score, CASE
  WHEN size($seeds) = 0 THEN score > 0.15 + 1e-9 ELSE NOT elementId(node) IN $seeds
END AND ($include_generated OR node.generated IS NULL) AS listed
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
