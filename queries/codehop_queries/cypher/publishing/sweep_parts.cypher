// Delete some digests of a condemned copy.
// $key: the copy's key
// $limit: the most to do at once
MATCH (part:_Part {_copy: $key})
USING INDEX part:_Part(_copy, _name)
WHERE part._name IS NOT NULL
WITH part LIMIT $limit
DETACH DELETE part
RETURN count(*) AS done
