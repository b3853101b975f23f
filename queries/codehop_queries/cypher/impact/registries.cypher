// The variables that each file's top-level code writes to or calls a method on, with the lines.
// $project: the project's name
// $keys: the files' element ids
UNWIND $keys AS key
MATCH (file) WHERE elementId(file) = key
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
WITH key, variable, lines WHERE size(lines) > 0
RETURN collect([key, 'fills', elementId(variable), lines]) AS relations
