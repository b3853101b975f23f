// The functions with the most callers, tests aside
MATCH (caller {is_test: false})-[:CALLS]->(called:Function|Method {is_test: false})
RETURN called.project AS project, called.id AS function, count(caller) AS callers
ORDER BY callers DESC, project, function LIMIT 25
