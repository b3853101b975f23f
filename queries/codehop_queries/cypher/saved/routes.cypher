// Draw routes and their handlers
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND node:Route AND NOT node.is_test
OPTIONAL MATCH path = (node)-[:HANDLES]->()
WITH node, path ORDER BY node.path, node.id
WITH collect([node, path]) AS rows, count(DISTINCT node) AS total
UNWIND rows[..18] AS row
RETURN row[0] AS route, row[1] AS path, total
