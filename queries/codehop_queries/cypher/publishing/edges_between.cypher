// Some edges that publishing made, each as its row and its element id.
// $rows: each edge's type, source and target
// $project: the project's name
UNWIND $rows AS row
MATCH (source:Code {project: $project, id: row[1]})
USING INDEX SEEK source:Code(project, id)
MATCH (target:Code {project: $project, id: row[2]})
USING INDEX SEEK target:Code(project, id)
CALL (source, target, row) {
  MATCH (source)-[edge]->(target)
  WHERE type(edge) = row[0] AND edge._own
  RETURN elementId(edge) AS element LIMIT 1
}
RETURN collect([row, element]) AS edges
