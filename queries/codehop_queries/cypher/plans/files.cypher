// The paths of a project's files.
// $project: the project's name
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id IS NOT NULL AND n:File
RETURN collect(n.id) AS paths
