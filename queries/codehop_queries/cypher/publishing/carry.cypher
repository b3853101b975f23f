// Move some of the relationships that others made from the old copy's nodes to the new one's.
// One whose node did not survive is deleted.
// $old: the key of the copy being hidden
// $limit: the most to do at once
// $new: the key of the copy being revealed; null for a removal
MATCH (old:_Hidden {_copy: $old})
USING INDEX old:_Hidden(_copy, id)
WHERE old.id IS NOT NULL
MATCH (old)-[edge]-()
WHERE edge._own IS NULL
WITH DISTINCT edge LIMIT $limit
WITH edge, [end IN [startNode(edge), endNode(edge)] |
  CASE WHEN end._copy = $old THEN head(COLLECT {
    MATCH (twin:_Hidden {_copy: $new, id: end.id})
    USING INDEX twin:_Hidden(_copy, id)
    RETURN twin
  }) ELSE end END] AS ends
WITH edge, ends[0] AS source, ends[1] AS target, type(edge) AS type, properties(edge) AS properties
DELETE edge
FOREACH (_ IN CASE WHEN source IS NULL OR target IS NULL THEN [] ELSE [1] END |
  CREATE (source)-[moved:$(type)]->(target)
  SET moved = properties
)
RETURN count(*) AS done
