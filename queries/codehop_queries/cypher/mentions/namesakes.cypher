// The nodes that have one of some names, each with the lines on which edges say that it is used.
// $project: the project's name
// $names: the names
// $files: the only files of interest; null for all
// $most: without $files, no row is given if more nodes have the names
UNWIND $names AS name
MATCH (n:Code {project: $project, name: name})
USING INDEX SEEK n:Code(project, name)
WITH collect(n) AS named
WHERE $files IS NOT NULL OR size(named) <= $most
RETURN COLLECT {
  UNWIND named AS n
  WITH n WHERE n.file IS NOT NULL
  WITH n, [(n)<-[use:CALLS|REFERENCES|INHERITS|HANDLES|IMPORTS]-(user)
           WHERE ($files IS NULL OR user.file IN $files) AND user.project = $project
           | [user.file, use.lines]]
        + [(n)-[use:DECORATES]->(user) WHERE user.project = $project | [user.file, use.lines]]
        AS uses
  WHERE $files IS NULL OR n.file IN $files OR size(uses) > 0
  RETURN [
    n.id, n.name, n.file, n.line, n.language,
    head([(n)<-[:CONTAINS]-(parent:File|Symbol) | [parent.id, parent.name, parent.kind]]), uses
  ]
} AS nodes
