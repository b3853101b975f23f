// Called names that could not be bound, where the graph may lack edges
MATCH (caller)-[:CALLS_UNRESOLVED]->(called:Unresolved)
RETURN called.project AS project, called.name AS name, count(caller) AS callers
ORDER BY callers DESC, project, name LIMIT 25
