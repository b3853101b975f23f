// Copy a project's next nodes, by id, into a hidden version. What analysts added is left behind.
// $source: the project's name
// $after: the last id that was copied
// $limit: the most to copy
// $key: the version's key
// $node_keys: codehop's properties of each kind of node
MATCH (node:Code {project: $source})
USING INDEX SEEK node:Code(project, id)
WHERE node.id > $after AND $node_keys[node.kind] IS NOT NULL
WITH node ORDER BY node.project, node.id LIMIT $limit
CREATE (copy:_Hidden)
SET copy = properties(node), copy.project = null, copy._copy = $key
FOREACH (key IN [key IN keys(node) WHERE NOT key IN $node_keys[node.kind]] | SET copy[key] = null)
RETURN collect([node.id, COUNT { (node)-->() }]) AS degrees
