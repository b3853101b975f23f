// The best few paths between two nodes that visit no node twice, by Yen's algorithm.
// $graph: the projection's name
// $source: the element id of the first node
// $target: the element id of the last node
// $weight: the property to sum, or null to count hops
// $k: how many paths to find
MATCH (source) WHERE elementId(source) = $source
MATCH (target) WHERE elementId(target) = $target
CALL gds.shortestPath.yens.stream($graph, {
  sourceNode: source, targetNode: target, relationshipWeightProperty: $weight, k: $k
}) YIELD nodeIds
RETURN [id IN nodeIds | elementId(gds.util.asNode(id))] AS keys
