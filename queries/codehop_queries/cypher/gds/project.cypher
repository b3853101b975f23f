// Projects a project's nodes, the edges between them, and the dispatch that it is given.
// Each ordered pair of nodes gets at most one relationship, that of its most certain edge.
// $project: the project's name
// $projects: the projects to take in, among which links are followed
// $graph: the projection's name
// $directions: 'outbound' keeps the direction of each stored edge and 'inbound' reverses it
// $include_tests: whether to take in test code
// $templates: whether to take in templates
// $own_nodes: whether to take in a team's own nodes, which costs a scan of the database
// $own_sources: whether to take in those of a team's own nodes at which an edge starts
// $history: whether to take in commits and pull requests, which would dilute every rank
// $least_confidence: the floor that keeps every cost finite
// $longitudes: the coordinates for A*, by element id
// $direct: sets of dispatch edges, each as its sources' element ids and its targets' with their
//   confidences. Every source gets a relationship to every target.
// $virtual: more such sets, each of which becomes a virtual node between its sources and targets
// $first_virtual: above every node's id. If there is a virtual node, every edge passes one.
// $visible: the projects that the caller may see; null for all
// <<types>> (like CALLS): the relationship types to follow
CALL () {
  CALL () {
    CALL () {
      UNWIND $projects AS project
      MATCH (node:Code {project: project}) WHERE node.id IS NOT NULL
        AND ($history OR NOT node:Commit|PullRequest)
        AND CASE WHEN node:Folder AND node.kind = 'folder'
          THEN EXISTS { (node)-[edge:<<types>>]->() WHERE NOT edge:CONTAINS } ELSE true END
      RETURN node
      UNION ALL
      UNWIND CASE WHEN $own_nodes OR $own_sources THEN [1] ELSE [] END AS wanted
      MATCH (node)
      WHERE none(label IN labels(node) WHERE label IN ['Code', 'Project'] OR label STARTS WITH '_')
        AND coalesce(node.project, $project) = $project
        AND ($own_nodes OR EXISTS { (node)-[:<<types>>]->() })
      RETURN node
    }
    CALL (node) {
      RETURN null AS edge, null AS next
      UNION ALL
      MATCH (node)-[edge:<<types>>]->(next)
      WHERE next <> node AND ($visible IS NULL OR next.project IN $visible)
        AND (edge._link IS NULL OR next.project IN $projects)
      RETURN edge, next
    }
    WITH node, edge, next
    WHERE ($include_tests OR NOT coalesce(node.is_test = true OR next.is_test = true, false))
      AND ($templates OR NOT coalesce('template' IN [node.language, next.language], false))
    UNWIND $directions AS direction
    WITH edge, direction = 'outbound' OR next IS NULL AS forward, node, next
    RETURN CASE WHEN forward THEN node ELSE next END AS source,
           CASE WHEN forward THEN next ELSE node END AS target,
           coalesce(toFloatOrNull(edge.confidence), 1.0) AS confidence
    UNION ALL
    UNWIND range(0, size($direct) - 1) AS i
    UNWIND $direct[i][0] AS key
    MATCH (source) WHERE elementId(source) = key
    UNWIND $direct[i][1] AS end
    MATCH (target) WHERE elementId(target) = end[0] AND target <> source
    RETURN source, target, end[1] AS confidence
  }
  WITH source, target, max(confidence) AS best
  WITH source, target, CASE
    WHEN best > 1 THEN 1.0 WHEN best < $least_confidence THEN $least_confidence ELSE best
  END AS confidence
  WITH source, target, confidence, $first_virtual + size($virtual) + id(target) AS entry
  UNWIND CASE WHEN size($virtual) = 0 OR target IS NULL
    THEN [[
      id(source), id(target), confidence, 1.0 / confidence,
      $longitudes[elementId(source)], $longitudes[elementId(target)]
    ]]
    ELSE [[id(source), entry, confidence, 1.0 / confidence], [entry, id(target), 1.0, 0.0]]
  END AS arc
  RETURN arc
  UNION ALL
  UNWIND range(0, size($virtual) - 1) AS i
  WITH i, reduce(sum = 0.0, end IN $virtual[i][1] | sum + end[1]) AS weight
  UNWIND $virtual[i][0] AS key
  MATCH (source) WHERE elementId(source) = key
  RETURN [id(source), $first_virtual + i, weight, 0.0] AS arc
  UNION ALL
  UNWIND range(0, size($virtual) - 1) AS i
  UNWIND $virtual[i][1] AS end
  MATCH (target) WHERE elementId(target) = end[0]
  RETURN [$first_virtual + i, id(target), end[1], 1.0 / end[1]] AS arc
}
WITH gds.graph.project($graph, arc[0], arc[1], {
  sourceNodeProperties: {latitude: 0.0, longitude: coalesce(arc[4], 0.0)},
  targetNodeProperties: {latitude: 0.0, longitude: coalesce(arc[5], 0.0)},
  relationshipProperties: {confidence: arc[2], cost: arc[3]}
}) AS projection
RETURN projection.relationshipCount AS edges
