// Delete some digests of a condemned version.
// $key: the version's key
// $limit: the most to do at once
MATCH (file:_Part {_copy: $key})
USING INDEX file:_Part(_copy, _name)
WHERE file._name IS NOT NULL
WITH file LIMIT $limit
DETACH DELETE file
RETURN count(*) AS done
