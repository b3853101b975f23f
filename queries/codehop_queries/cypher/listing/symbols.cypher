// One page of the nodes that have some roles and kinds, in the order of the source.
// $project: the project's name
// $roles: the roles of which a node needs one; empty for any or none
// $kinds: the kinds of which it must be one; empty for every symbol, or with roles for every node
// $include_tests: whether to list test code
// $offset: how many nodes to pass over
// $limit: how many to return
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL
  AND (size($roles) = 0 OR any(role IN n.roles WHERE role IN $roles))
  AND (n.kind IN $kinds OR size($kinds) = 0 AND (n:Symbol OR size($roles) > 0))
  AND ($include_tests OR NOT coalesce(n.is_test, false))
WITH n ORDER BY n.file, n.line, n.id
WITH collect(n) AS found
RETURN size(found) AS total,
       [n IN found[$offset..$offset + $limit] |
        n {.id, .project, .name, .kind, .file, .line, .roles, .is_test}] AS nodes
