// Delete some edges of the nodes that sweep_nodes takes next.
// $key: the version's key
// $nodes: how many nodes that is
// $limit: the most to do at once
MATCH (node:_Hidden {_copy: $key})
USING INDEX node:_Hidden(_copy, id)
WHERE node.id IS NOT NULL
WITH node LIMIT $nodes
MATCH (node)-[edge]-()
WITH DISTINCT edge LIMIT $limit
DELETE edge
RETURN count(*) AS done
