// The functions that call the most others, tests aside
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND node:Function|Method AND NOT node:TestCode AND NOT node.is_test AND node.generated IS NULL
WITH node.project AS project, node.id AS function,
<<parts/scores>>
RETURN project, function, fan_in, fan_out, churn
ORDER BY fan_out DESC, project, function LIMIT 25
