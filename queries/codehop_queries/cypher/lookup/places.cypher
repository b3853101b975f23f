// The file and line of each id, and of each dotted name that only one node has.
// $project: the project's name
// $names: ids and dotted names, and other strings
UNWIND $names AS name
CALL (name) {
  MATCH (node:Code {project: $project, id: name}) RETURN node
  UNION
  MATCH (node:Code {project: $project, qualified_name: name}) RETURN node
}
WITH name, collect(node) AS nodes WHERE size(nodes) = 1 AND nodes[0].file IS NOT NULL
RETURN name, nodes[0].file AS file, nodes[0].line AS line
