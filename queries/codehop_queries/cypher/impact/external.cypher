// What some files ask of libraries. Each column is a table whose rows begin with the file:
// the last names of the public things that they call, the calls that match a pattern, the
// imports of some packages, and the test code that sends requests.
// $project: the project's name
// $files: the files' paths
// $patterns: regular expressions for external functions, and for the decorators of test code
// $packages: the packages' ids
RETURN COLLECT {
  UNWIND $files AS file
  MATCH (n:Code {project: $project, file: file}) USING INDEX SEEK n:Code(project, file)
  UNWIND n.external_calls AS called
  WITH DISTINCT file, called WHERE NOT called STARTS WITH '_'
  WITH file, collect(DISTINCT last(split(called, '.'))) AS names
  RETURN [file, names]
} AS names, COLLECT {
  UNWIND $files AS file
  MATCH (n:Code {project: $project, file: file}) USING INDEX SEEK n:Code(project, file)
  UNWIND coalesce(n.external_calls, [])
    + CASE WHEN n.is_test THEN coalesce(n.decorators, []) ELSE [] END AS called
  WITH called, collect(DISTINCT n) AS callers
  UNWIND [at IN range(0, size($patterns) - 1) WHERE called =~ $patterns[at]] AS pattern
  UNWIND callers AS n
  WITH DISTINCT n, pattern, last(split(called, '.')) AS name
  RETURN [n.file, pattern, name, elementId(n)]
} AS calls, COLLECT {
  UNWIND $packages AS id
  MATCH (package:Code {project: $project, id: id}) USING INDEX SEEK package:Code(project, id)
  MATCH (package)<-[:IMPORTS]-(file) WHERE file.id IN $files
  RETURN [file.id, substring(id, size('package:'))]
} AS importers, COLLECT {
  UNWIND $files AS file
  MATCH (n:Code {project: $project, file: file}) USING INDEX SEEK n:Code(project, file)
  WHERE n.requests IS NOT NULL
  RETURN [file, elementId(n), n.requests]
} AS senders
