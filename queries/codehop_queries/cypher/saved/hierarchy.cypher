// Draw a type's supertypes and subtypes
// $name: a bare name. Set it first, with :param name => 'total'
MATCH (type:Class|Interface {name: $name})
CALL (type) {
  MATCH path = (type)-[:INHERITS*1..5]->() RETURN path
  UNION ALL
  MATCH path = (type)<-[:INHERITS*1..5]-() RETURN path
}
RETURN path LIMIT 100
