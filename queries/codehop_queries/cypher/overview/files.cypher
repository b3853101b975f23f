// Every file of a project, with its size and what it imports.
// $project: the project's name
// $imports: whether to list the files that each imports
MATCH (file:Code {project: $project})
USING INDEX SEEK file:Code(project, id)
WHERE file.id IS NOT NULL AND file.file IS NOT NULL
WITH file.file AS path, head(collect(CASE WHEN file:File THEN file END)) AS file,
     count(CASE WHEN file:Symbol THEN 1 END) AS symbols
WHERE file IS NOT NULL
RETURN collect([
  path, file.language, coalesce(file.is_test, false), file.generated IS NOT NULL,
  coalesce(file.end_line, 0), symbols,
  CASE WHEN $imports THEN [(file)-[:IMPORTS]->(other:File {project: $project}) | other.id] END,
  [(file)-[:IMPORTS]->(package:Package) | package.name]
]) AS files
