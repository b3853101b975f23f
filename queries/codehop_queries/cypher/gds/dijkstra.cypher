// The cheapest path between two nodes, by Dijkstra's algorithm.
// $graph: the projection's name
// $source: the element id of the first node
// $target: the element id of the last node
// $first_virtual: the least id that is no node's
MATCH (source) WHERE elementId(source) = $source
MATCH (target) WHERE elementId(target) = $target
CALL gds.shortestPath.dijkstra.stream($graph, {
  sourceNode: source, targetNode: target, relationshipWeightProperty: 'cost'
}) YIELD nodeIds
RETURN [id IN nodeIds WHERE id < $first_virtual | elementId(gds.util.asNode(id))] AS keys
