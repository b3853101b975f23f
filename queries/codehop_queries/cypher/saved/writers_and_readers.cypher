// Draw who writes a variable and who reads it
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
head(COLLECT {
  <<parts/nodes>>
  AND node:Variable AND NOT node.is_test
  RETURN node.id ORDER BY COUNT { (node)-[:DATA_FLOWS]-() } DESC, node.id LIMIT 1
})
END AS text
UNWIND
<<parts/named>>
AS variable
MATCH path = (variable:Variable)-[flow:DATA_FLOWS]-(other)
WITH path ORDER BY other.is_test, startNode(flow) = variable, other.id
WITH collect(path) AS paths
UNWIND paths[..25] AS path
RETURN path, size(paths) AS total
