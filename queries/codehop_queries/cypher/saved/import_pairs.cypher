// Files that import each other
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND node:File
MATCH (node)-[:IMPORTS]->(other:File)-[:IMPORTS]->(node) WHERE node.id < other.id
RETURN node.project AS project, node.id AS one, other.id AS other
ORDER BY project, one, other LIMIT 100
