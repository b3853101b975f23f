// Draw the most called function, with its callers and theirs
MATCH (caller:Symbol {is_test: false})-[:CALLS]->(called:Function|Method {is_test: false})
WITH called, count(caller) AS callers ORDER BY callers DESC, called.id LIMIT 1
MATCH path = (called)<-[:CALLS*1..2]-(:Symbol {is_test: false})
RETURN path LIMIT 30
