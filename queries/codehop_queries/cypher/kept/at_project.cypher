// A Project node if it has added properties or labels, and its relationships, which others made.
// $project: the project's name
// $node_keys: codehop's properties of each kind of node
MATCH (node:Project {name: $project})
RETURN COLLECT { MATCH (node)-[edge]-() RETURN DISTINCT elementId(edge) } AS edges,
CASE WHEN size(labels(node)) > 1 OR any(key IN keys(node) WHERE NOT key IN $node_keys.project)
  THEN [elementId(node)] ELSE [] END AS nodes
