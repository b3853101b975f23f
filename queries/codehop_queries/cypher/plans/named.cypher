// The nodes that have some bare or qualified names.
// $project: the project's name
// $texts: the names
UNWIND $texts AS text
CALL (text) {
  MATCH (n:Code {project: $project, name: text})
  USING INDEX SEEK n:Code(project, name)
  WHERE NOT n.kind IN ['unresolved', 'folder']
  RETURN n
  UNION
  MATCH (n:Code {project: $project, qualified_name: text})
  USING INDEX SEEK n:Code(project, qualified_name)
  RETURN n
}
RETURN collect([text, elementId(n)]) AS found
