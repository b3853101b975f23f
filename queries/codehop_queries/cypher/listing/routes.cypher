// One page of a project's routes by path, each with what handles it.
// $project: the project's name
// $include_tests: whether to list the routes of test code
// $offset: how many routes to pass over
// $limit: how many to return
MATCH (route:Route:Code {project: $project})
WHERE route.id IS NOT NULL AND ($include_tests OR NOT route.is_test)
WITH route ORDER BY route.path, route.method, route.id
WITH collect(route) AS found
RETURN size(found) AS total,
       [route IN found[$offset..$offset + $limit] |
        route {.id, .project, .name, .kind, .file, .line, .method, .path, .framework, .is_test,
               .runs, .authenticated_by, .may_authenticate,
               inline: 'endpoint' IN coalesce(route.roles, []),
               cut: route.cut IS NOT NULL,
               handlers: [(route)-[edge:HANDLES]->(n) WHERE edge.inline IS NULL |
                          n {.id, .project, .name, .kind, .file, .line}]}] AS nodes
