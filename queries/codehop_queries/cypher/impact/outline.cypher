// Every file, symbol and route of a project, with its place in the structure.
// $project: the project's name
// $details: by language, the optional details to load
// $numbered: by language, a regular expression for the signature of an auto-numbered constant
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL AND n.file IS NOT NULL
WITH n, coalesce($details[n.language], []) AS details
// One row, because the driver spends far more on a row than on an item of a list.
RETURN collect([
  elementId(n), n.id, n.name, n.kind, n.file, n.line, coalesce(n.first_line, n.line), n.end_line,
  n.language, coalesce(n.is_test, false), coalesce(n.roles, []), coalesce(n.implicit, []),
  coalesce(n.is_constructor, false),
  CASE WHEN n:Class OR (n.is_test AND 'test qualified names' IN details) THEN n.qualified_name END,
  n.main_line, coalesce(n.declarations, []),
  CASE WHEN n.is_test AND 'test signatures' IN details
    OR n.name STARTS WITH 'operator' AND 'operator signatures' IN details
    OR 'special' IN n.implicit AND 'special signatures' IN details
    OR n:Class AND 'class signatures' IN details
    OR 'interface member signatures' IN details AND EXISTS { (n)<-[:CONTAINS]-(:Interface) }
    THEN n.signature END,
  n:Variable AND coalesce(CASE WHEN 'bare enumerators' IN details
    THEN n.signature = n.name ELSE n.signature =~ $numbered[n.language] END, false),
  head([(n)<-[:CONTAINS]-(parent:Code) | parent.id])
]) AS nodes,
collect(CASE WHEN n:Class OR n:Interface THEN
  [n.id, [(n)-[:INHERITS]->(base:Code {project: $project}) | base.id]]
END) AS bases
