// Draw who calls a function, three hops back
// $name: a bare name. Set it first, with :param name => 'total'
MATCH path = (:Symbol {name: $name})<-[:CALLS*1..3]-({is_test: false})
RETURN path LIMIT 100
