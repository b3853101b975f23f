// Draw a type's supertypes and subtypes
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
head(COLLECT {
  <<parts/nodes>>
  AND node:Class|Interface AND NOT node.is_test
  RETURN node.id ORDER BY COUNT { (node)<-[:INHERITS]-({is_test: false}) } DESC, node.id LIMIT 1
})
END AS text
UNWIND
<<parts/named>>
AS type
CALL (type) {
  MATCH path = (type)-[:INHERITS*0..5]->(other) RETURN path, other, 0 AS side
  UNION ALL
  MATCH path = (type)<-[:INHERITS*1..5]-(other) RETURN path, other, 1 AS side
}
WITH path ORDER BY side, other.is_test, length(path), other.id
WITH collect(path) AS paths
UNWIND paths[..25] AS path
RETURN path, size(paths) - 1 AS total
