// The most central symbols, by PageRank (needs GDS)
// $project: the project's name; null for all, views aside
<<parts/projects>>
WITH collect(project) AS asked
// `codehop browser` stores the answer for a large project. It holds until the project changes.
OPTIONAL MATCH (stored:_Impact {_project: asked[0].name})
WHERE size(asked) = 1 AND stored._ranked = asked[0].generation
CALL (stored) {
  UNWIND range(0, size(coalesce(stored._central, [])) - 1) AS place
  MATCH (node:Code {project: stored._project, id: stored._central[place]})
  USING INDEX node:Code(project, id)
  RETURN node, stored._pageranks[place] AS pagerank
  UNION ALL
  UNWIND CASE WHEN stored IS NULL THEN [1] ELSE [] END AS once
  <<parts/nodes>>
  AND NOT node:TestCode
  WITH node WHERE CASE WHEN node.kind IN ['commit', 'pullrequest', 'folder'] THEN false
    ELSE NOT coalesce(node.is_test, false) AND coalesce(node.language, '') <> 'template' END
  WITH collect(node) AS nodes
  WITH nodes, 'codehop::' + randomUUID() AS name
  CALL {
    WITH name, nodes
    UNWIND nodes AS node
    MATCH (node)-[edge:CALLS]->(declared)
    // Calls that are alike reach the same overrides, which are thus sought once.
    WITH name, node.project AS project, declared, edge {.dispatch, .receivers} AS call,
      collect([node, coalesce(edge.confidence, 1.0)]) AS callers
    MATCH (declared)<-[:OVERRIDES*0..]-(override)
    WHERE override.project = project AND NOT override.is_test
    AND coalesce(override.language, '') <> 'template' AND
    <<parts/may_run>>
    UNWIND callers AS caller
    WITH name, caller[0] AS source, override, max(caller[1]) AS confidence WHERE source <> override
    RETURN gds.graph.project(
      name, source, override, {relationshipProperties: {confidence: confidence}}
    ).graphName AS graph
  }
  WITH graph, size(nodes) AS total WHERE graph IS NOT NULL
  CALL gds.pageRank.stream(graph, {
    relationshipWeightProperty: 'confidence', maxIterations: 80, tolerance: 1e-8, concurrency: 1
  }) YIELD nodeId, score
  // A node that takes part in no call is not projected, and would score 0.15.
  WITH graph, total, sum(score - 0.15) AS gained,
    collect(CASE WHEN score > 0.15 + 1e-9 THEN [nodeId, score] END) AS scores
  CALL gds.graph.drop(graph) YIELD graphName
  UNWIND scores AS score
  WITH gds.util.asNode(score[0]) AS node, round(score[1] / (gained + 0.15 * total), 10) AS pagerank
  WHERE node.generated IS NULL
  RETURN node, pagerank ORDER BY pagerank DESC, node.id LIMIT 25
}
RETURN node.project AS project, node.id AS symbol, pagerank,
<<parts/scores>>
