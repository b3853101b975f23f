// Hotspots: functions that change often and have many callers
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND node:Function|Method AND NOT node:TestCode AND NOT node.is_test AND node.generated IS NULL
WITH node.project AS project, node.id AS function,
<<parts/scores>>
WHERE churn > 0
RETURN project, function, fan_in, fan_out, churn
ORDER BY churn * fan_in DESC, churn DESC, project, function LIMIT 25
