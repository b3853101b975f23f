// What must leave the old version of a cut-over, by node id: each relationship that publishing did
// not make or that has an added property, and each node with additions that the new version lacks.
// $old: the key of the version being hidden
// $new: the key of the version being revealed; null for a removal
// $start: the first id to look at
// $limit: the most to return
// $edge_keys: codehop's properties of each type of relationship
// $node_keys: codehop's properties of each kind of node
MATCH (node:_Hidden)
USING INDEX node:_Hidden(_copy, id)
WHERE node._copy = $old AND node.id >= $start
CALL (node) {
  MATCH (node)-[edge]->()
  WHERE edge._own IS NULL OR any(key IN keys(edge) WHERE NOT key IN $edge_keys[type(edge)])
  RETURN elementId(edge) AS edge
  UNION ALL
  MATCH (node)<-[edge]-(source)
  WHERE edge._own IS NULL AND coalesce(source._copy, '') <> $old
  RETURN elementId(edge) AS edge
  UNION ALL
  WITH node
  WHERE node._labels IS NOT NULL OR any(key IN keys(node) WHERE NOT key IN $node_keys[node.kind])
  WITH node
  WHERE NOT EXISTS {
    MATCH (twin:_Hidden {_copy: $new, id: node.id}) USING INDEX twin:_Hidden(_copy, id)
  }
  RETURN null AS edge
}
WITH node, edge ORDER BY node._copy, node.id LIMIT $limit
RETURN collect(edge) AS edges, collect(CASE WHEN edge IS NULL THEN elementId(node) END) AS nodes,
count(*) AS done, max(node.id) AS last
