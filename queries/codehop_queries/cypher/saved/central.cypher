// The most central symbols, by PageRank (needs GDS)
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND NOT node.kind IN ['commit', 'pullrequest', 'folder']
AND NOT node:TestCode AND NOT coalesce(node.is_test, false)
AND coalesce(node.language, '') <> 'template'
OPTIONAL MATCH (node)-[call:CALLS]->(declared)<-[:OVERRIDES*0..]-(override)
WHERE override <> node AND override.project = node.project AND NOT override.is_test
AND coalesce(override.language, '') <> 'template' AND
<<parts/may_run>>
WITH node, override, max(coalesce(call.confidence, 1.0)) AS confidence
WITH 'codehop::' + randomUUID() AS graph, collect([node, override, confidence]) AS calls
UNWIND calls AS call
WITH gds.graph.project(
  graph, call[0], call[1], {relationshipProperties: {confidence: call[2]}}
).graphName AS graph
WHERE graph IS NOT NULL
CALL gds.pageRank.stream(graph, {
  relationshipWeightProperty: 'confidence', maxIterations: 80, tolerance: 1e-8, concurrency: 1
}) YIELD nodeId, score
WITH graph, sum(score) AS whole,
  collect(CASE WHEN score > 0.15 + 1e-9 THEN [nodeId, score] END) AS scores
CALL gds.graph.drop(graph) YIELD graphName
UNWIND scores AS score
WITH gds.util.asNode(score[0]) AS node, round(score[1] / whole, 10) AS pagerank
WHERE node.generated IS NULL
WITH node, pagerank ORDER BY pagerank DESC, node.id LIMIT 25
RETURN node.project AS project, node.id AS symbol, pagerank,
<<parts/scores>>
