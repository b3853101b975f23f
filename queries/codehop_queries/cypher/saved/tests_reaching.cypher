// The tests that reach a function in up to six calls
// $name: a bare name. Set it first, with :param name => 'total'
MATCH path = (:Symbol {name: $name})<-[:CALLS*1..6]-(test:Symbol)
WHERE 'test' IN test.roles
WITH test, min(length(path)) AS hops
RETURN test.project AS project, test.id AS test, hops
ORDER BY hops, project, test LIMIT 100
