// After a cut-over's reveal: the files, symbols and routes that only one of the two versions has.
// $project: the project's name
// $old: the key of the hidden version
RETURN COLLECT {
  MATCH (node:_Hidden {_copy: $old})
  USING INDEX node:_Hidden(_copy, id)
  WHERE node.id IS NOT NULL AND node.file IS NOT NULL
    AND NOT EXISTS { (:Code {project: $project, id: node.id}) }
  RETURN node {.id, .kind, .name, .file, .first_line, .line, .end_line}
} AS gone, COLLECT {
  MATCH (node:Code {project: $project})
  USING INDEX SEEK node:Code(project, id)
  WHERE node.id IS NOT NULL AND node.file IS NOT NULL
    AND NOT EXISTS { (:_Hidden {_copy: $old, id: node.id}) }
  RETURN node {.id, .kind, .name, .file, .first_line, .line, .end_line}
} AS new
