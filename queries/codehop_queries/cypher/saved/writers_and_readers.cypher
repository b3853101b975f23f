// Draw who writes a variable and who reads it
// $name: a bare name. Set it first, with :param name => 'total'
MATCH path = (:Variable {name: $name})-[:DATA_FLOWS]-()
RETURN path LIMIT 100
