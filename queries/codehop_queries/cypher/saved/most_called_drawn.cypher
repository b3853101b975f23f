// Draw the most called function, with its callers and theirs
// $project: the project's name; null for all, views aside
WITH
<<parts/most_called>>
AS text
<<parts/start>>
WITH starts, reduce(reached = reached, hop IN range(1, 2) |
  <<parts/callers>>
) AS reached
<<parts/nearest>>
