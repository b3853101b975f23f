// The ids of some nodes and of all that some files hold or use, with those of their overrides.
// $project: the project's name
// $numbers: the nodes' numbers, as in checksums.cypher
// $files: the files' paths
CALL () {
  UNWIND $numbers AS number
  MATCH (n) WHERE id(n) = number
  RETURN n
  UNION
  UNWIND $files AS file
  MATCH (user:Code {project: $project, file: file}) USING INDEX SEEK user:Code(project, file)
  MATCH (user)-[:CALLS|CALLS_UNRESOLVED|HANDLES|HTTP_CALLS|IMPORTS|INHERITS|REFERENCES*0..1]->(n)
  RETURN n
}
WITH n WHERE n.project = $project
MATCH (n)<-[:OVERRIDES*0..]-(override)
WITH DISTINCT override WHERE override.project = $project
RETURN collect(override.id) AS ids
