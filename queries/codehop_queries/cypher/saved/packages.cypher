// External packages, by how many files import them
// $project: the project's name; null for all, views aside
<<parts/projects>>
MATCH (node:Code {project: project.name}) WHERE node.id STARTS WITH 'package:'
MATCH (node)<-[:IMPORTS]-(file:File {is_test: false}) WHERE file.generated IS NULL
RETURN node.project AS project, node.name AS package, count(file) AS files
ORDER BY files DESC, project, package LIMIT 100
