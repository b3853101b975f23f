// Delete some of a space's vectors.
// $space: its key
// $limit: the most to do at once
MATCH (stored:_Vector {_space: $space})
WHERE stored._id IS NOT NULL
WITH stored LIMIT $limit
DELETE stored
RETURN count(*) AS done
