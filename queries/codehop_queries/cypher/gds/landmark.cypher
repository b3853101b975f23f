// The cost of the cheapest way from the busiest node to each node that it reaches.
// $graph: the projection's name
CALL gds.degree.stream($graph) YIELD nodeId, score
WITH nodeId ORDER BY score DESC LIMIT 1
CALL gds.allShortestPaths.dijkstra.stream(
  $graph, {sourceNode: nodeId, relationshipWeightProperty: 'cost'}
) YIELD targetNode, totalCost
RETURN elementId(gds.util.asNode(targetNode)) AS key, totalCost AS cost
