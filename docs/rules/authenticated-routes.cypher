// Nothing is known to authenticate this route.
MATCH (route:Route {project: $project})
WHERE NOT route.is_test AND size(route.authenticated_by) = 0
  AND NOT route.path IN ['/', '/health', '/login']
RETURN route
