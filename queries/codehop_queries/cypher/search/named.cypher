// The nodes that have exactly one of some names and pass a filter.
// $names: the bare names
// $dotted: what the dotted name must end with; null for any
// $project: the project's name
// $only: a `SearchFilter`, in which null lets every node through
// $limit: how many to return
UNWIND $names AS name
MATCH (n:Code {project: $project, name: name})
USING INDEX SEEK n:Code(project, name)
WHERE ($dotted IS NULL OR $dotted IN n.aliases OR '.' + n.qualified_name ENDS WITH '.' + $dotted)
  AND n.kind IN $only.kinds AND ($only.include_tests OR NOT n.is_test)
  AND ($only.include_generated OR n.generated IS NULL)
  AND ($only.roles IS NULL OR any(role IN n.roles WHERE role IN $only.roles))
  AND ($only.files IS NULL OR n.file IN $only.files)
  AND ($only.ids IS NULL OR n.id IN $only.ids)
RETURN n.id AS id ORDER BY n.is_test, id LIMIT $limit
