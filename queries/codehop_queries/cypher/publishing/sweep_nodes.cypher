// Delete some nodes of a condemned version.
// $key: the version's key
// $limit: the most to do at once
MATCH (node:_Hidden {_copy: $key})
USING INDEX node:_Hidden(_copy, id)
WHERE node.id IS NOT NULL
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS done
