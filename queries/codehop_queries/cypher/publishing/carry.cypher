// Move relationships that publishing did not make from the old version's nodes to the new one's.
// Returns the element ids of the others, and of those with an end that the new version lacks.
// $elements: the relationships' element ids
// $old: the key of the version being hidden
// $new: the key of the version being revealed; null for a removal
UNWIND $elements AS element
MATCH ()-[edge]->() WHERE elementId(edge) = element
WITH element, edge, [end IN [startNode(edge), endNode(edge)] |
  CASE WHEN end._copy = $old THEN head(COLLECT {
    MATCH (twin:_Hidden {_copy: $new, id: end.id})
    USING INDEX twin:_Hidden(_copy, id)
    RETURN twin
  }) ELSE end END] AS ends
WITH element, edge, ends[0] AS source, ends[1] AS target, type(edge) AS type,
properties(edge) AS properties
WITH *, edge._own IS NULL AND source IS NOT NULL AND target IS NOT NULL AS moves
FOREACH (_ IN CASE WHEN moves THEN [1] ELSE [] END |
  DELETE edge
  CREATE (source)-[moved:$(type)]->(target)
  SET moved = properties
)
RETURN collect(CASE WHEN NOT moves THEN element END) AS left
