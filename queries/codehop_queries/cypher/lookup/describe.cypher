// Some nodes as symbols. A team's own node may lack any property.
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (n) WHERE elementId(n) = key
WITH key, n, coalesce(toStringOrNull(n.id), key) AS id
RETURN collect({
  key: key,
  id: id,
  project: toStringOrNull(n.project),
  name: coalesce(toStringOrNull(n.name), id),
  kind: coalesce(toStringOrNull(n.kind), toLower(head(labels(n))), 'node'),
  file: toStringOrNull(n.file),
  line: toIntegerOrNull(n.line)
}) AS nodes
