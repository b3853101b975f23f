// The nodes that have a given id or dotted name, or one of some bare names.
// $project: the project's name
// $text: an id or a qualified name
// $names: bare names
CALL () {
  MATCH (n:Code {project: $project, id: $text}) RETURN n
  UNION
  MATCH (n:Code {project: $project, qualified_name: $text}) RETURN n
  UNION
  UNWIND $names AS name
  MATCH (n:Code {project: $project, name: name})
  USING INDEX SEEK n:Code(project, name)
  WHERE NOT n.kind IN ['unresolved', 'folder']
  RETURN n
}
RETURN elementId(n) AS key,
       n {.id, .project, .name, .kind, .file, .line, .end_line, .qualified_name, .aliases,
          .language, .is_test} AS node
