// Those of some public nodes that have added properties or labels, and their relationships that
// others made or added to.
// $project: the project's name
// $ids: the nodes' ids
// $edge_keys: codehop's properties of each type of relationship
// $node_keys: codehop's properties of each kind of node
// $labels: codehop's labels of each kind of node
UNWIND $ids AS id
MATCH (node:Code {project: $project, id: id})
USING INDEX SEEK node:Code(project, id)
CALL (node) {
  MATCH (node)-[edge]-()
  WHERE coalesce(edge._own, edge._link) IS NULL
    OR any(key IN keys(edge) WHERE NOT key IN $edge_keys[type(edge)])
  RETURN elementId(edge) AS edge
  UNION ALL
  WITH node
  WHERE any(label IN labels(node) WHERE NOT label IN $labels[node.kind])
    OR any(key IN keys(node) WHERE NOT key IN $node_keys[node.kind])
  RETURN null AS edge
}
RETURN collect(DISTINCT edge) AS edges,
collect(CASE WHEN edge IS NULL THEN elementId(node) END) AS nodes
