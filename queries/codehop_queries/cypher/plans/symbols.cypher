// Some files, and their symbols.
// $project: the project's name
// $paths: the files' paths
UNWIND $paths AS path
MATCH (n:Code {project: $project, file: path})
USING INDEX SEEK n:Code(project, file)
WHERE n:File OR n:Symbol
RETURN collect(elementId(n)) AS keys
