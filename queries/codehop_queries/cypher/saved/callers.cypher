// Draw who calls a function, three hops back
// $project: the project's name; null for all, views aside
// $name: a name, dotted name or id; null for an example
WITH CASE WHEN $name <> '' THEN $name ELSE
<<parts/most_called>>
END AS text
<<parts/start>>
WITH starts, reduce(reached = reached, hop IN range(1, 3) |
  <<parts/callers>>
) AS reached
<<parts/nearest>>
