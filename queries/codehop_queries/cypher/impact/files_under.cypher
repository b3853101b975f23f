// The files whose paths start in one of some ways.
// $project: the project's name
// $starts: how a path may start
// $with_tests: whether only the files that hold a test are wanted
UNWIND $starts AS start
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id STARTS WITH start AND CASE WHEN $with_tests THEN 'test' IN n.roles ELSE n:File END
RETURN collect(DISTINCT n.file) AS files
