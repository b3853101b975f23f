// The projections whose names begin in a given way.
// $prefix: how the names begin
CALL gds.graph.list() YIELD graphName, relationshipCount
WHERE graphName STARTS WITH $prefix
RETURN graphName AS name, relationshipCount AS edges
