// Create or update public nodes, and leave what analysts added to them.
// $rows: labels and properties of each node
// $project: the project's name
// $labels: codehop's labels of each kind of node
UNWIND $rows AS row
MERGE (node:Code {project: $project, id: row.properties.id})
WITH node, row, [label IN labels(node)
  WHERE label IN $labels[coalesce(node.kind, '')] AND NOT label IN row.labels] AS former
SET node += row.properties
REMOVE node:$(former)
SET node:$(row.labels)
