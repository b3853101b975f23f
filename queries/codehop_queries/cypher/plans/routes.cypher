// A project's routes, with their handlers and what runs for them.
// $project: the project's name
MATCH (route:Code {project: $project})
USING INDEX route:Code(project, id)
WHERE route.id IS NOT NULL AND route:Route AND NOT coalesce(route.is_test, false)
WITH route, properties(route) AS given
RETURN collect({
  key: elementId(route), id: route.id, file: route.file, method: route.method, path: route.path,
  framework: route.framework, runs: coalesce(given.runs, []),
  authenticated_by: coalesce(given.authenticated_by, []),
  may_authenticate: coalesce(given.may_authenticate, []),
  handlers: [(route)-[edge:HANDLES]->(handler) WHERE edge.inline IS NULL
               AND handler.project = $project | elementId(handler)]
}) AS routes
