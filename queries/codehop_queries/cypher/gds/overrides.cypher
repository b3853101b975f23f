// The methods of some projects that override another.
// $projects: the projects' names
// $include_tests: whether to take in test code
UNWIND $projects AS project
MATCH (method:Code {project: project})
WHERE method.id IS NOT NULL AND EXISTS { (method)-[:OVERRIDES]->() }
  AND ($include_tests OR NOT coalesce(method.is_test = true, false))
RETURN collect(elementId(method)) AS keys
