// The files, symbols and routes in some files, with their places in the structure, and the bases
// of each type. Both are tables whose rows begin with the file.
// $project: the project's name
// $files: the files' paths
// $details: by language, the optional details to load
// $numbered: by language, a regular expression for the signature of an auto-numbered constant
UNWIND $files AS file
MATCH (n:Code {project: $project, file: file}) USING INDEX SEEK n:Code(project, file)
WHERE n.id IS NOT NULL
WITH file, n, coalesce($details[n.language], []) AS details
// One row, because the driver spends far more on a row than on an item of a list.
RETURN collect([
  file, elementId(n), n.id, n.line, coalesce(n.first_line, n.line), n.end_line, n.main_line,
  n.name, n.kind,
  n.language, coalesce(n.is_test, false), coalesce(n.roles, []), coalesce(n.implicit, []),
  coalesce(n.is_constructor, false),
  CASE WHEN n:Class OR (n.is_test AND 'test qualified names' IN details) THEN n.qualified_name END,
  coalesce(n.declarations, []),
  CASE WHEN n.is_test AND 'test signatures' IN details
    OR n.name STARTS WITH 'operator' AND 'operator signatures' IN details
    OR 'special' IN n.implicit AND 'special signatures' IN details
    OR n:Class AND 'class signatures' IN details
    OR 'interface member signatures' IN details AND EXISTS { (n)<-[:CONTAINS]-(:Interface) }
    THEN n.signature END,
  n:Variable AND coalesce(CASE WHEN 'bare enumerators' IN details
    THEN n.signature = n.name ELSE n.signature =~ $numbered[n.language] END, false),
  head([(n)<-[:CONTAINS]-(parent:File|Symbol) | parent.id])
]) AS nodes,
collect(CASE WHEN n:Class OR n:Interface THEN
  [file, n.id, COLLECT {
    // With a label, a planner whose statistics predate this graph would scan an index for each.
    MATCH (n)-[:INHERITS]->(base {project: $project}) RETURN base.id ORDER BY base.id
  }]
END) AS bases
