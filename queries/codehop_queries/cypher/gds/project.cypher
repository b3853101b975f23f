// Projects a project's nodes and the steps between them, dispatch included.
// Each ordered pair of nodes gets at most one relationship, that of its most certain step.
// $project: the project's name
// $projects: the projects to take in, among which links are followed
// $graph: the projection's name
// $headings: 'outbound' keeps the direction of each step and 'inbound' reverses it
// $dispatch: whether calls are followed, and so dispatch too
// $include_tests: whether to take in test code
// $own_nodes: whether to take in a team's own nodes, which costs a scan of the database
// $history: whether to take in commits and pull requests, which would dilute every rank
// $least_confidence: the floor that keeps every cost finite
// $longitudes: the coordinates for A*, by element id
// $wide: element ids of the declared methods whose dispatch is given by the next two instead
// $own_sources: whether to take in those of a team's own nodes at which an edge starts
// $pairs: steps as a source's element id, a target's and a confidence, with their heading applied
// $hubs: each as its sources' element ids, its targets' with their confidences, and the sum of those
// $first_relay: above every node's id. With hubs, each step passes one relay, which is no node.
// $visible: the projects that the caller may see; null for all
// <<types>> (like CALLS): the relationship types to follow
CALL () {
  CALL () {
    CALL () {
      CALL () {
        UNWIND $projects AS project
        MATCH (node:Code {project: project}) WHERE node.id IS NOT NULL
          AND ($history OR NOT node:Commit|PullRequest)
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
      RETURN node, edge, next
      UNION ALL
      UNWIND CASE WHEN $dispatch THEN $projects ELSE [] END AS project
      MATCH (override:Code {project: project}) WHERE override.id IS NOT NULL
      MATCH chain = (override)-[:OVERRIDES*1..]->(declared)
      WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
      WITH DISTINCT override, declared WHERE NOT elementId(declared) IN $wide
      MATCH (declared)<-[call:CALLS]-(caller) WHERE call.dispatch = true AND caller <> override
        AND ($visible IS NULL OR caller.project IN $visible)
        AND (NOT caller:Code OR caller.project IN $projects)
      WITH override, collect({caller: caller, call: call}) AS calls
      // A receiver can be of the override's class only if the two classes share a subtype.
      WITH override, calls, CASE WHEN any(each IN calls WHERE each.call.receivers IS NOT NULL)
        THEN COLLECT {
          MATCH (override)<-[:CONTAINS]-(owner:Class|Interface)
          MATCH down = (owner)<-[:INHERITS*0..]-(subtype)
          WHERE all(n IN nodes(down) WHERE $visible IS NULL OR n.project IN $visible)
          WITH DISTINCT subtype
          MATCH up = (subtype)-[:INHERITS*0..]->(relative)
          WHERE all(n IN nodes(up) WHERE $visible IS NULL OR n.project IN $visible)
          WITH DISTINCT relative
          RETURN [relative.project, relative.id]
        } ELSE [] END AS kin
      UNWIND calls AS each
      WITH override, each, kin
      WHERE each.call.receivers IS NULL OR size(kin) = 0
         OR any(receiver IN each.call.receivers WHERE [endNode(each.call).project, receiver] IN kin)
      RETURN each.caller AS node, each.call AS edge, override AS next
    }
    WITH node, edge, next
    WHERE $include_tests OR NOT coalesce(node.is_test = true OR next.is_test = true, false)
    UNWIND $headings AS heading
    WITH edge, heading = 'outbound' OR next IS NULL AS forward, node, next
    RETURN CASE WHEN forward THEN node ELSE next END AS source,
           CASE WHEN forward THEN next ELSE node END AS target,
           coalesce(toFloatOrNull(edge.confidence), 1.0) AS confidence
    UNION ALL
    UNWIND $pairs AS pair
    MATCH (source) WHERE elementId(source) = pair[0]
    MATCH (target) WHERE elementId(target) = pair[1]
    RETURN source, target, pair[2] AS confidence
  }
  WITH source, target, max(confidence) AS best
  WITH source, target, CASE
    WHEN best > 1 THEN 1.0 WHEN best < $least_confidence THEN $least_confidence ELSE best
  END AS confidence
  WITH source, target, confidence, $first_relay + size($hubs) + id(target) AS relay
  UNWIND CASE WHEN size($hubs) = 0 OR target IS NULL
    THEN [[
      id(source), id(target), confidence, 1.0 / confidence,
      $longitudes[elementId(source)], $longitudes[elementId(target)]
    ]]
    ELSE [[id(source), relay, confidence, 1.0 / confidence], [relay, id(target), 1.0, 0.0]]
  END AS arc
  RETURN arc
  UNION ALL
  UNWIND range(0, size($hubs) - 1) AS hub
  UNWIND $hubs[hub][0] AS key
  MATCH (source) WHERE elementId(source) = key
  RETURN [id(source), $first_relay + hub, $hubs[hub][2], 0.0] AS arc
  UNION ALL
  UNWIND range(0, size($hubs) - 1) AS hub
  UNWIND $hubs[hub][1] AS end
  MATCH (target) WHERE elementId(target) = end[0]
  RETURN [$first_relay + hub, id(target), end[1], 1.0 / end[1]] AS arc
}
WITH gds.graph.project($graph, arc[0], arc[1], {
  sourceNodeProperties: {latitude: 0.0, longitude: coalesce(arc[4], 0.0)},
  targetNodeProperties: {latitude: 0.0, longitude: coalesce(arc[5], 0.0)},
  relationshipProperties: {confidence: arc[2], cost: arc[3]}
}) AS projection
RETURN projection.relationshipCount AS edges
