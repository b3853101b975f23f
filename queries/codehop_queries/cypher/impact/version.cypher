// What a project's stored states were made from, if it has any, and the same of its graph now.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
OPTIONAL MATCH (stored:_Impact {_project: $project})
CALL (state) {
  MATCH (file:_Part {_copy: state._live}) USING INDEX file:_Part(_copy, _name)
  WHERE file._name IS NOT NULL
  RETURN collect([file._name, file._digest]) AS digests
}
CALL () {
  MATCH (n:Code {project: $project}) USING INDEX n:Code(project, file)
  WHERE n.file IS NOT NULL
  RETURN toString(count(n)) + ' ' + toString(sum(id(n))) AS nodes
}
// An element id names the database too, so this differs in a restored copy whose keys do.
RETURN stored._basis AS basis, digests, [elementId(state), state._live, nodes] AS identity
