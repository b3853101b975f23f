// Drops a projection, unless another process already has.
// $graph: the projection's name
CALL gds.graph.drop($graph, false) YIELD graphName
RETURN graphName AS name
