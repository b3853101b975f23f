// Copy the digests and texts of a version's next files, by name, to another version.
// $source: the key of the one
// $after: the last name that was copied
// $limit: the most to copy
// $key: the key of the other
MATCH (file:_Part {_copy: $source})
USING INDEX file:_Part(_copy, _name)
WHERE file._name > $after
WITH file ORDER BY file._copy, file._name LIMIT $limit
CREATE (copy:_Part)
SET copy = properties(file), copy._copy = $key
RETURN max(file._name) AS last
