// The external functions that a project calls, each with its callers, and the files that import
// one of some packages.
// $project: the project's name
// $patterns: regular expressions; a function's callers are listed under each that it matches
// $packages: the packages' ids
RETURN COLLECT {
  MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL
  UNWIND n.external_calls AS called
  WITH called, collect(DISTINCT elementId(n)) AS callers
  RETURN [called, [pattern IN $patterns | CASE WHEN called =~ pattern THEN callers ELSE [] END]]
} AS calls, COLLECT {
  UNWIND $packages AS id
  MATCH (:Code {project: $project, id: id})<-[:IMPORTS]-(file)
  RETURN file.id
} AS importers
