// Who calls into an external package
// $project: the project's name; null for all, views aside
// $package: its name in code; null for any
<<parts/nodes>>
UNWIND node.external_calls AS called
WITH DISTINCT node, called
WHERE CASE WHEN $package <> '' THEN called + '.' STARTS WITH $package + '.'
  ELSE called CONTAINS '.' AND NOT node.is_test END
RETURN node.project AS project, node.id AS caller, called
ORDER BY project, caller, called LIMIT 100
