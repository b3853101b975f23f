// What a double click brings in Browser: a node's neighbours, tests last, and how many there are.
// Commits, unresolved names, internal nodes and other people's views are left out.
// $id: the node's internal id
// $shown: the ids of the neighbours that are drawn already
// $limit: the most relationships
MATCH (node) WHERE id(node) = $id
MATCH path = (node)--(next:!(Code&(Commit|PullRequest|Unresolved)))
WHERE none(label IN labels(next) WHERE label STARTS WITH '_')
  AND (next.project = node.project OR NOT coalesce(next.project CONTAINS '@', false))
WITH path, next ORDER BY coalesce(next.is_test, false), id(next)
WITH count(DISTINCT next) AS allNeighboursCount,
  collect(CASE WHEN NOT id(next) IN $shown THEN path END) AS paths
UNWIND paths[..$limit] AS path
RETURN path, allNeighboursCount
