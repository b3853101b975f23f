// The external packages that a project's own code imports outside tests, with the languages that do.
// $project: the project's name
MATCH (package:Code {project: $project})
USING INDEX SEEK package:Code(project, id)
WHERE package.id STARTS WITH 'package:'
MATCH (package)<-[:IMPORTS]-(file:File {project: $project})
WHERE NOT file.is_test AND file.generated IS NULL
RETURN collect(DISTINCT [file.language, package.name]) AS packages
