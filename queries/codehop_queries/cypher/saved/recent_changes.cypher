// The commits and pull requests that changed a symbol or its members
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
head(COLLECT {
  <<parts/nodes>>
  AND node:Symbol
  RETURN node.id ORDER BY COUNT { (node)<-[:TOUCHES]-() } DESC, node.id LIMIT 1
})
END AS text
UNWIND
<<parts/named>>
AS symbol
MATCH (symbol)-[:CONTAINS*0..]->()<-[:TOUCHES]-(change)
RETURN DISTINCT symbol.id AS symbol, change.project AS project, change.name AS change,
       change.title AS title, change.author AS author, change.time AS time
ORDER BY time DESC, project, change LIMIT 25
