// Outside packages, by how many files import them
MATCH (file:File {is_test: false})-[:IMPORTS]->(package:Package)
RETURN package.project AS project, package.name AS package, count(file) AS files
ORDER BY files DESC, project, package LIMIT 100
