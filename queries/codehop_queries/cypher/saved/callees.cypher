// Draw what a function calls, three hops on
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
<<parts/most_calling>>
END AS text
<<parts/start>>
WITH starts, reduce(reached = reached, hop IN range(1, 3) |
  <<parts/callees>>
) AS reached
<<parts/nearest>>
