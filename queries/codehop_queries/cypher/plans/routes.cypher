// A project's routes, with their handlers and what runs for them.
// $project: the project's name
MATCH (route:Route:Code {project: $project})
WHERE route.id IS NOT NULL AND NOT route.is_test
RETURN collect({
  key: elementId(route), id: route.id, file: route.file, method: route.method, path: route.path,
  framework: route.framework, names: coalesce(route.names, []),
  runs: coalesce(route.runs, []), options: coalesce(route.options, []),
  authenticated_by: coalesce(route.authenticated_by, []),
  may_authenticate: coalesce(route.may_authenticate, []),
  handlers: [(route)-[edge:HANDLES]->(handler) WHERE edge.inline IS NULL
               AND handler.project = $project | elementId(handler)]
}) AS routes
