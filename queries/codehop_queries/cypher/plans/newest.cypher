// When a project's newest commit was made.
// $project: the project's name
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id STARTS WITH 'commit:'
RETURN max(n.time) AS time
