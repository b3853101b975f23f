// How many of a project's files are vendored, minified or generated.
// $project: the project's name
MATCH (file:File) WHERE file.project = $project AND file.generated IS NOT NULL
RETURN count(file) AS files
