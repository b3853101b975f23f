// Called names that could not be bound, where the graph may lack edges
// $project: the project's name; null for all, views aside
<<parts/projects>>
MATCH (node:Code {project: project.name}) WHERE node.id STARTS WITH 'unresolved:'
MATCH (node)<-[:CALLS_UNRESOLVED]-(caller {is_test: false})
WHERE caller.generated IS NULL AND caller.language <> 'template'
RETURN node.project AS project, node.name AS name, count(caller) AS callers
ORDER BY callers DESC, project, name LIMIT 25
