// The names that the most callers outside tests could not bind.
// $project: the project's name
// $include_generated: whether to take in vendored, minified and generated code
// $limit: the most names to list
MATCH (called:Code {project: $project})
USING INDEX SEEK called:Code(project, id)
WHERE called.id STARTS WITH 'unresolved:' AND called:Unresolved
MATCH (called)<-[:CALLS_UNRESOLVED]-(caller) WHERE NOT coalesce(caller.is_test, false)
  AND coalesce(caller.language, '') <> 'template'
  AND ($include_generated OR caller.generated IS NULL)
RETURN called.name AS name, count(caller) AS callers
ORDER BY callers DESC, name LIMIT $limit
