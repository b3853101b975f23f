// Every file, symbol and route of a project, with its place in the structure.
// $project: the project's name
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL AND n.file IS NOT NULL
// One row, because the driver spends far more on a row than on an item of a list.
RETURN collect([
  elementId(n), n.id, n.name, n.kind, n.file, n.line, coalesce(n.first_line, n.line), n.end_line,
  n.language, coalesce(n.is_test, false), coalesce(n.roles, []), coalesce(n.implicit, []),
  coalesce(n.is_constructor, false),
  CASE WHEN n:Class OR (n.language = 'rust' AND n.is_test) THEN n.qualified_name END,
  n.main_line, coalesce(n.declarations, []),
  CASE WHEN n.language IN ['c', 'cpp'] AND (n.is_test OR n.name STARTS WITH 'operator')
    OR n.language = 'rust' AND 'special' IN n.implicit
    OR n.language IN ['javascript', 'python', 'typescript'] AND n:Class
    OR n.language = 'java' AND EXISTS { (n)<-[:CONTAINS]-(:Interface) }
    THEN n.signature END,
  n:Variable AND coalesce(CASE
    WHEN n.language = 'go' THEN n.signature STARTS WITH 'const ' AND NOT n.signature CONTAINS '='
    WHEN n.language IN ['c', 'cpp', 'csharp', 'rust', 'typescript'] THEN n.signature = n.name
  END, false),
  head([(n)<-[:CONTAINS]-(parent:Code) | parent.id])
]) AS nodes,
collect(CASE WHEN n:Class OR n:Interface THEN
  [n.id, [(n)-[:INHERITS]->(base:Code {project: $project}) | base.id]]
END) AS bases
