// The nearest tests that reach a function, in up to six calls
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
<<parts/most_called>>
END AS text
<<parts/start>>
WITH reached, true AS with_tests
UNWIND reduce(reached = reached, hop IN range(1, 6) |
  CASE WHEN size([it IN reached WHERE 'test' IN it.node.roles]) >= 100 THEN reached ELSE
  <<parts/callers>>
  END
) AS entry
WITH entry.node AS test, entry.hop AS hops WHERE 'test' IN test.roles
RETURN test.project AS project, test.id AS test, hops
ORDER BY hops, project, test LIMIT 100
