// The longest functions, tests aside
// $project: the project's name; null for all, views aside
<<parts/nodes>>
AND node:Function|Method AND NOT node:TestCode AND NOT node.is_test AND node.generated IS NULL
RETURN node.project AS project, node.id AS function, node.end_line - node.line + 1 AS lines
ORDER BY lines DESC, project, function LIMIT 25
