// The variables that each file's top-level code writes to or calls a method on, with the lines.
// A function that a library's decorator has made an object counts as one.
// $project: the project's name
// $files: the files' paths
UNWIND $files AS path
MATCH (file:Code {project: $project, id: path}) USING INDEX SEEK file:Code(project, id)
CALL (file) {
  MATCH (file)-[flow:DATA_FLOWS]->(variable:Variable {project: $project})
  RETURN variable, flow.lines AS lines
  UNION ALL
  WITH coalesce(file.external_calls, []) AS external
  // An external method is named after a class, or after the call that made its object.
  WITH external, range(0, size(external) - 1) AS every
  WITH external, [n IN every WHERE external[n] =~ '.*[)][.].+'] AS on_results,
    [n IN every WHERE external[n] =~ '[^)]*[.][A-Z][^.)]*[.][^)]+' | file.external_lines[n]]
    + COLLECT {
        MATCH (file)-[call:CALLS {dispatch: true}]->() UNWIND call.lines AS line RETURN line
      } AS on_objects
  MATCH (file)-[use:REFERENCES]->(variable:Variable|Function {project: $project})
  WITH use, variable, external, on_results,
    CASE WHEN variable:Variable THEN on_objects ELSE [] END AS on_objects,
    CASE WHEN variable:Variable THEN variable.external_calls ELSE variable.decorators END AS makers
  RETURN variable, [line IN use.lines WHERE line IN on_objects OR any(
    n IN on_results WHERE file.external_lines[n] = line
      AND any(maker IN coalesce(makers, []) WHERE external[n] STARTS WITH maker + '(')
  )] AS lines
}
WITH path, variable, lines WHERE size(lines) > 0
RETURN collect([path, elementId(variable), lines]) AS fills
