// Some nodes as symbols. A team's own node may lack any property.
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (n) WHERE elementId(n) = key
// This reads them in one pass, where `n.id`, `n.name` and so on would each make one.
WITH key, n, n {.id, .project, .name, .kind, .file, .line} AS given
WITH key, n, given, coalesce(toStringOrNull(given.id), key) AS id
RETURN collect([
  key, id, toStringOrNull(given.project), coalesce(toStringOrNull(given.name), id),
  coalesce(toStringOrNull(given.kind), toLower(head(labels(n))), 'node'),
  toStringOrNull(given.file), toIntegerOrNull(given.line)
]) AS nodes
