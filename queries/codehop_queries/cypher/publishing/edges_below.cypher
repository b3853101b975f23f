// The edges that publishing made at some nodes, and that have a line at or after a given one.
// $rows: each node's id, and that line
// $inbound: the types of the incoming edges that count
// $project: the project's name
UNWIND $rows AS row
MATCH (node:Code {project: $project, id: row[0]})
USING INDEX node:Code(project, id)
MATCH (node)-[edge]-()
WHERE (startNode(edge) = node OR type(edge) IN $inbound)
  AND edge._own AND (row[1] = 0 OR any(line IN edge.lines WHERE line >= row[1]))
WITH DISTINCT edge, startNode(edge) AS source
RETURN collect([
  type(edge), source.id, endNode(edge).id, properties(edge), elementId(edge), source.file
]) AS edges
