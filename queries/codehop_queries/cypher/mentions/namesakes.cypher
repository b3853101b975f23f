// The nodes that have one of some names, each with the lines on which edges say that it is used.
// $project: the project's name
// $names: the names
UNWIND $names AS name
MATCH (n:Code {project: $project, name: name})
USING INDEX n:Code(project, name)
WHERE n.file IS NOT NULL
RETURN collect([
  n.id, name, n.file, n.line, n.language,
  head([(n)<-[:CONTAINS]-(parent:File|Symbol) | [parent.id, parent.name, parent.kind]]),
  [(n)<-[use:CALLS|REFERENCES|INHERITS|HANDLES|IMPORTS]-(user) WHERE user.project = $project
    | [user.file, use.lines]]
  + [(n)-[use:DECORATES]->(user) WHERE user.project = $project | [user.file, use.lines]]
]) AS nodes
