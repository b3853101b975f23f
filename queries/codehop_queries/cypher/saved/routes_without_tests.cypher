// Routes that no test requests, and whose handler no test calls
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND node:Route AND NOT node.is_test
AND NOT EXISTS { (node)<-[:HTTP_CALLS]-()<-[:CALLS*0..3]-({is_test: true}) }
AND NOT EXISTS {
  (node)-[edge:HANDLES]->()<-[:CALLS]-({is_test: true}) WHERE edge.inline IS NULL
}
WITH node ORDER BY node.project, node.path, node.id
WITH collect(node) AS routes
UNWIND routes[..100] AS route
RETURN route.project AS project, route.name AS route, route.file AS file, route.line AS line,
       size(routes) AS total
