// The variables that each file's top-level code writes to or calls a method on, with the lines.
// $project: the project's name
// $files: the files' paths
UNWIND $files AS path
MATCH (file:Code {project: $project, id: path}) USING INDEX file:Code(project, id)
CALL (file) {
  MATCH (file)-[flow:DATA_FLOWS]->(variable:Variable {project: $project})
  RETURN variable, flow.lines AS lines
  UNION ALL
  WITH coalesce(file.external_calls, []) AS external
  // An external method is named after a call's result or after a class.
  WITH [n IN range(0, size(external) - 1) WHERE external[n] =~ '.*([)]|[.][A-Z][^.]*)[.].+'
        | file.external_lines[n]]
    + COLLECT {
        MATCH (file)-[call:CALLS {dispatch: true}]->() UNWIND call.lines AS line RETURN line
      } AS on_objects
  MATCH (file)-[use:REFERENCES]->(variable:Variable {project: $project})
  RETURN variable, [line IN use.lines WHERE line IN on_objects] AS lines
}
WITH path, variable, lines WHERE size(lines) > 0
RETURN collect([path, elementId(variable), lines]) AS fills
