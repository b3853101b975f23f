// Draw routes, their handlers and what those call
MATCH path = (:Route {is_test: false})-[:HANDLES]->()-[:CALLS*0..1]->()
RETURN path LIMIT 100
