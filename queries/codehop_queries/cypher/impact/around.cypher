// The files whose tables may have changed with some others', though their digests have not: those
// that hold or are held by a node there, and those whose rows may refer to a new node.
// $project: the project's name
// $files: the paths of the files that changed
// $keys: the element ids of the new nodes
CALL () {
  UNWIND $files AS file
  MATCH (n:Code {project: $project, file: file}) USING INDEX SEEK n:Code(project, file)
  MATCH (n)-[:CONTAINS]-(other)
  RETURN other
  UNION ALL
  UNWIND $keys AS key
  MATCH (n) WHERE elementId(n) = key
  MATCH (n)<-[:DATA_FLOWS|INHERITS|REFERENCES]-(other)
  WHERE other.kind IN ['file', 'class', 'interface']
  RETURN other
}
WITH other WHERE other.project = $project
RETURN collect(DISTINCT other.file) AS files
