// Create or update public nodes, and leave what analysts added to them.
// $rows: labels and properties of each node
// $project: the project's name
// $own_labels: every label that codehop gives
UNWIND $rows AS row
MERGE (node:Code {project: $project, id: row.properties.id})
SET node += row.properties
WITH node, row,
[label IN labels(node) WHERE label IN $own_labels AND NOT label IN row.labels] AS former
REMOVE node:$(former)
SET node:$(row.labels)
