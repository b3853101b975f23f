// Move the added properties and labels of some nodes, which are about to go, into records.
// $project: the project's name
// $elements: the nodes' element ids
// $node_keys: codehop's properties of each kind of node
// $labels: codehop's labels of each kind of node
// $prefix: what a record puts before the name of each property
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
WITH node, CASE WHEN node:Code|_Hidden THEN node.kind ELSE 'project' END AS kind
WITH node, kind, [key IN keys(node) WHERE NOT key IN $node_keys[kind]] AS added
CREATE (kept:_Kept:_Hidden {
  _key: randomUUID(), _since: datetime(), _project: $project,
  _id: CASE kind WHEN 'project' THEN '' ELSE node.id END,
  _labels: CASE WHEN node:_Hidden THEN coalesce(node._labels, [])
    ELSE [label IN labels(node) WHERE NOT label IN $labels[kind]] END
})
FOREACH (key IN added | SET kept[$prefix + key] = node[key] REMOVE node[key])
REMOVE node._labels
