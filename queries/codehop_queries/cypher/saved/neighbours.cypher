// Draw what is next to a symbol, without commits and unresolved names
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
<<parts/most_called>>
END AS text
UNWIND
<<parts/named>>
AS node
MATCH path = (node)-[edge:!TOUCHES&!CALLS_UNRESOLVED&!DATA_FLOWS]-(next)
WHERE edge._view IS NULL OR edge._view = node.project
WITH path, edge, next ORDER BY next.is_test, next.id
WITH type(edge) AS type, collect(path) AS paths
UNWIND range(0, size(paths) - 1) AS turn
RETURN paths[turn] AS path, type, size(paths) AS total ORDER BY turn, type LIMIT 25
