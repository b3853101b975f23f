// The methods whose callers and overrides would make too many pairs, with those that gds/project
// would take in.
// $projects: the projects to take in
// $include_tests: whether to take in test code
// $most_pairs: how many pairs there may be for each caller and override
// $visible: the projects that the caller may see; null for all
UNWIND $projects AS project
MATCH (override:Code {project: project}) WHERE override.id IS NOT NULL
MATCH chain = (override)-[:OVERRIDES*1..]->(declared)
WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
WITH DISTINCT override, declared
WHERE $include_tests OR NOT coalesce(override.is_test = true, false)
WITH declared, collect(elementId(override)) AS overrides WHERE size(overrides) > $most_pairs
CALL (declared) {
  MATCH (declared)<-[call:CALLS]-(caller)
  WHERE call.dispatch = true AND ($visible IS NULL OR caller.project IN $visible)
    AND (NOT caller:Code OR caller.project IN $projects)
    AND ($include_tests OR NOT coalesce(caller.is_test = true, false))
  RETURN collect(elementId(caller)) AS callers
}
WITH * WHERE size(callers) * size(overrides) > $most_pairs * (size(callers) + size(overrides))
RETURN elementId(declared) AS key, callers, overrides
