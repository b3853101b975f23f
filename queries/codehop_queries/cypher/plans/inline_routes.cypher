// The routes whose handler is a lambda.
// $project: the project's name
MATCH (route:Route:Code {project: $project})
WHERE route.id IS NOT NULL AND 'endpoint' IN route.roles AND NOT route.is_test
RETURN collect(elementId(route)) AS keys
