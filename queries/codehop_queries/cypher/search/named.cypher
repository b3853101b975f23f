// The nodes that have exactly some name and pass a filter.
// $name: the bare name
// $dotted: the name as it was given, which may be the end of a dotted one
// $project: the project's name
// $kinds: the kinds of which a node must be one
// $roles: the roles of which it needs one, or null
// $files: the files in one of which it must be, or null
// $ids: the ids of which it must have one, or null
// $include_tests: whether it may be test code
// $limit: how many to return
MATCH (n:Code {project: $project, name: $name})
WHERE ($dotted = $name OR $dotted IN n.aliases OR '.' + n.qualified_name ENDS WITH '.' + $dotted)
  AND n.kind IN $kinds AND ($include_tests OR NOT n.is_test)
  AND ($roles IS NULL OR any(role IN n.roles WHERE role IN $roles))
  AND ($files IS NULL OR n.file IN $files) AND ($ids IS NULL OR n.id IN $ids)
RETURN n.id AS id ORDER BY n.is_test, id LIMIT $limit
