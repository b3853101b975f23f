// The nodes that have one of some names, each with the lines on which edges say that it is used.
// And for each of some members, the id of its type, and those of the types above and below that.
// $project: the project's name
// $names: the names
// $most: if more nodes have the names, only $files are of interest
// $files: the paths of some files
// $members: the members' ids
WITH COLLECT {
  UNWIND $names AS name
  MATCH (n:Code {project: $project, name: name})
  USING INDEX SEEK n:Code(project, name)
  RETURN n
} AS named
WITH named, size(named) > $most AS is_common
// The index gives a file's nodes far quicker than each of a name's users would give its file.
WITH named, is_common, COLLECT {
  UNWIND CASE WHEN is_common THEN $files END AS path
  MATCH (n:Code {project: $project, file: path})
  USING INDEX SEEK n:Code(project, file)
  RETURN n
} AS in_files
RETURN COLLECT {
  UNWIND named AS n
  WITH n WHERE n.file IS NOT NULL
  WITH n, [(n)<-[use:CALLS|REFERENCES|INHERITS|HANDLES|IMPORTS]-(user)
           WHERE CASE WHEN is_common AND user:Code THEN user IN in_files
                      ELSE user.project = $project AND (NOT is_common OR user.file IN $files) END
           | [user.file, use.lines]]
        + [(n)-[use:DECORATES]->(user) WHERE user.project = $project | [user.file, use.lines]]
        AS uses
  WHERE NOT is_common OR size(uses) > 0 OR n IN in_files
  RETURN [
    n.id, n.name, n.file, n.line, n.language,
    head([(n)<-[:CONTAINS]-(parent:File|Symbol) | [parent.id, parent.name, parent.kind]]), uses
  ]
} AS nodes, COLLECT {
  UNWIND $members AS id
  MATCH (member:Code {project: $project, id: id})<-[:CONTAINS]-(owner:Class|Interface)
  USING INDEX SEEK member:Code(project, id)
  RETURN [id, owner.id, COLLECT {
    MATCH path = (owner)-[:INHERITS*1..]->(above)
    WHERE all(n IN nodes(path) WHERE n.project = $project)
    RETURN DISTINCT above.id
  }, COLLECT {
    MATCH path = (owner)<-[:INHERITS*1..]-(below)
    WHERE all(n IN nodes(path) WHERE n.project = $project)
    RETURN DISTINCT below.id
  }]
} AS relatives
