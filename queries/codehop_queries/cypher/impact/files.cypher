// The paths of a project's files.
// $project: the project's name
MATCH (n:Code {project: $project}) USING INDEX SEEK n:Code(project, file)
WHERE n.file IS NOT NULL
RETURN collect(DISTINCT n.file) AS files
