// What a plan needs to know of some nodes, to tell whether they are wanted.
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (n) WHERE elementId(n) = key
WITH key, n, coalesce(toStringOrNull(n.id), key) AS id
RETURN collect({
  key: key, id: id,
  project: toStringOrNull(n.project),
  name: coalesce(toStringOrNull(n.name), id),
  kind: coalesce(toStringOrNull(n.kind), toLower(head(labels(n))), 'node'),
  file: toStringOrNull(n.file),
  line: toIntegerOrNull(n.line),
  first_line: toIntegerOrNull(n.first_line),
  end_line: toIntegerOrNull(n.end_line),
  language: toStringOrNull(n.language),
  qualified_name: toStringOrNull(n.qualified_name),
  roles: CASE WHEN n:Code THEN n.roles END,
  is_test: coalesce(n.is_test = true, false),
  doc: left(toStringOrNull(coalesce(n.title, n.doc)), 400),
  signature: CASE WHEN n:Symbol THEN n.signature END,
  external_calls: CASE WHEN n:Code THEN n.external_calls END,
  external_bases: CASE WHEN n:Symbol THEN n.external_bases END,
  view_bases: CASE WHEN n:Class AND 'endpoint' IN n.roles THEN COLLECT {
    MATCH (n)-[:INHERITS*1..6]->(base:Class) WHERE base.project = n.project
    UNWIND base.external_bases AS name RETURN DISTINCT name
  } END,
  time: n.time,
  owner: head([(owner:File|Symbol)-[:CONTAINS]->(n) WHERE owner.project = n.project |
               elementId(owner)]),
  routes: [(route:Route)-[edge:HANDLES]->(n) WHERE edge.inline IS NULL AND NOT route.is_test |
           route.name]
}) AS nodes
