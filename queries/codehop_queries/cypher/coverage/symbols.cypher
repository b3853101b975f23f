// The files and symbols in some files, each with what it calls or uses.
// $project: the project's name
// $files: the files' ids
UNWIND $files AS file
MATCH (n:Code {project: $project, file: file})
WHERE n.id IS NOT NULL AND (n:File OR n:Symbol)
RETURN collect([
  n.id, n.name, n.kind, n.file, coalesce(n.first_line, n.line), n.line, n.end_line, n.language,
  coalesce(n.is_test, false), 'test' IN coalesce(n.roles, []), 'model' IN coalesce(n.roles, []),
  coalesce(n.is_constructor, false), n.implicit IS NOT NULL, n.qualified_name,
  head([(n)<-[:CONTAINS]-(parent:Code) | parent.id]), coalesce(n.external_calls, []),
  [(n)-[use:CALLS|REFERENCES|INHERITS|OVERRIDES|DECORATES]->(other {project: $project})
    | [type(use), other.id]]
    + [(n)-[:DATA_FLOWS]->(other:Variable {project: $project}) | ['DATA_FLOWS', other.id]],
  [(n)-[import:IMPORTS]->(other) WHERE import._link IS NULL | coalesce(import.lines, [])],
  [(n)<-[:OVERRIDES]-(other {project: $project}) | other.id]
]) AS symbols
