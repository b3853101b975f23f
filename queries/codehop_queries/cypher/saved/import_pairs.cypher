// Files that import each other
MATCH (one:File)-[:IMPORTS]->(other:File)-[:IMPORTS]->(one)
WHERE one.id < other.id
RETURN one.project AS project, one.id AS one, other.id AS other
ORDER BY project, one, other LIMIT 100
