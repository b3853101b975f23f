// The non-test files and symbols, each with what it uses, and whether other code uses it.
// $project: the project's name
// $include_generated: whether vendored, minified and generated code is judged
// $visible: the projects that the caller may see; null for all
MATCH (node:Code {project: $project})
USING INDEX SEEK node:Code(project, id)
WHERE node.id IS NOT NULL AND (node:File OR node:Symbol) AND NOT coalesce(node.is_test, false)
CALL (node) {
  MATCH (node)<-[use:CALLS|REFERENCES|INHERITS|OVERRIDES|HANDLES|IMPORTS]-(user)
  WHERE (node:Symbol OR NOT use:IMPORTS)
    AND NOT user:_Hidden AND ($visible IS NULL OR user.project IN $visible) AND (
    user.is_test = true OR NOT (user:File OR user:Symbol) OR user.project <> $project
  )
  WITH user, coalesce(user.is_test = true AND user.project = $project, false) AS is_test
  RETURN min(CASE WHEN is_test THEN user.id END) AS test,
         count(CASE WHEN NOT is_test AND user:Route THEN 1 END) > 0 AS has_route,
         count(CASE WHEN NOT is_test AND NOT user:Route THEN 1 END) > 0 AS has_external_user
}
// One row, because the driver spends far more on a row than on an item of a list.
RETURN collect([
  node.id, node.name, node.kind, node.file, node.line, node.end_line, node.qualified_name,
  node.language, coalesce(node.aliases, []), coalesce(node.implicit, []), coalesce(node.roles, []),
  head([(node)<-[:CONTAINS]-(container:File|Symbol) | container.id]),
  [(node)-[:CALLS|REFERENCES|INHERITS]->(used:Symbol {project: $project}) | used.id]
    + [(node)<-[:DECORATES]-(decorator:Symbol {project: $project}) | decorator.id],
  [(node)-[:OVERRIDES]->(declared:Symbol {project: $project}) | declared.id],
  coalesce(test, head([(node)-[:DECORATES]->(decorated {is_test: true})
    WHERE $visible IS NULL OR decorated.project IN $visible | decorated.id])),
  has_route, has_external_user, NOT $include_generated AND node.generated IS NOT NULL
]) AS nodes
