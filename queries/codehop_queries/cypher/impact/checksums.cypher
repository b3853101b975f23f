// For each node of a project, a checksum of the edges that its transitions are made from, whoever
// added them.
// $project: the project's name
// $alone: whether to leave out the edges that join it to anything else
CALL () {
  MATCH (n:Code {project: $project}) USING INDEX SEEK n:Code(project, id) WHERE n.id IS NOT NULL
  MATCH (n)<-[edge:CALLS|CALLS_UNRESOLVED|HANDLES|HTTP_CALLS|IMPORTS|INHERITS|REFERENCES]-(other)
  WHERE NOT $alone OR other.project = $project
  WITH n, sum((id(other) % 999983 + 1) * (id(edge) % 1000003 + 1)) AS checksum
  // A node for a name goes with its last edge, so it is known by its id.
  RETURN collect(CASE WHEN n:Unresolved THEN n.id ELSE id(n) END) AS used,
    collect(checksum) AS uses
}
CALL () {
  MATCH (n:Code {project: $project}) USING INDEX SEEK n:Code(project, id) WHERE n.id IS NOT NULL
  MATCH (n)-[edge:DECORATES|INHERITS|OVERRIDES]->(other)
  WHERE NOT $alone OR other.project = $project
  WITH n, sum((id(other) % 999983 + 1) * (id(edge) % 1000003 + 1)) AS checksum
  RETURN collect(id(n)) AS related, collect(checksum) AS relations
}
RETURN used, uses, related, relations
