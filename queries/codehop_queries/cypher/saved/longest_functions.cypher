// The longest functions, tests aside
MATCH (long:Function|Method {is_test: false})
RETURN long.project AS project, long.id AS function, long.end_line - long.line + 1 AS lines
ORDER BY lines DESC, project, function LIMIT 25
