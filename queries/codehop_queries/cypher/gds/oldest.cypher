// codehop's projections, of every project, less the newest few.
// $spared: how many of the newest to leave out
CALL gds.graph.list() YIELD graphName, creationTime
WHERE graphName STARTS WITH 'codehop:'
RETURN graphName AS name ORDER BY creationTime DESC, name SKIP $spared
