// The lines of some files on which a name is called, and is known to lie outside the project.
// $project: the project's name
// $files: the files' paths
// $name: the name
CALL () {
  UNWIND $files AS path
  MATCH (n:Code {project: $project, file: path})
  USING INDEX SEEK n:Code(project, file)
  WITH path, n, n.external_calls AS calls, '.' + $name AS ending
  WHERE any(call IN calls WHERE call ENDS WITH ending)
  // What an external function gives, as in `load().run`, may be the project's own.
  UNWIND [at IN range(0, size(calls) - 1) WHERE calls[at] ENDS WITH ending
          AND NOT calls[at] CONTAINS '()' AND NOT calls[at] CONTAINS '[]'] AS at
  RETURN collect([path, n.external_lines[at]]) AS external
}
// A call may be both, if its receiver may be one of the project's objects.
RETURN external, COLLECT {
  MATCH (called:Code {project: $project, id: 'unresolved:' + $name})<-[call:CALLS_UNRESOLVED]-(n)
  RETURN [n.file, call.lines]
} AS unresolved
