// The ids of a class's own constructors.
// $key: the class's element id
MATCH (class) WHERE elementId(class) = $key
MATCH (class)-[:CONTAINS]->(member) WHERE member.is_constructor = true
RETURN member.id AS id ORDER BY id
