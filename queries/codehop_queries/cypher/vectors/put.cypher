// Store vectors for the nodes that still have the passages that they were made from.
// $space: the space's key
// $rows: each node's id, passage and vector
// $label: the label of the space's vectors
MATCH (space:_Space {_key: $space})
SET space._stamp = randomUUID()
WITH space
UNWIND $rows AS row
MATCH (n:Code {project: space._project, id: row[0]})
USING INDEX SEEK n:Code(project, id)
WHERE coalesce(n.`~passage`, n._passage) = row[1]
MERGE (stored:_Vector {_space: $space, _id: row[0]})
SET stored:$($label), stored._passage = row[1]
WITH stored, row
CALL db.create.setNodeVectorProperty(stored, '_vector', row[2])
