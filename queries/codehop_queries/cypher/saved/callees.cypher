// Draw what a function calls, two hops on
// $name: a bare name. Set it first, with :param name => 'total'
MATCH path = (:Symbol {name: $name})-[:CALLS*1..2]->()
RETURN path LIMIT 100
