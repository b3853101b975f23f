// What a project's stored states were made from, if it has any, and the same of its graph now.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
OPTIONAL MATCH (stored:_Impact {_project: $project})
CALL (state) {
  MATCH (file:_Part {_copy: state._live}) USING INDEX file:_Part(_copy, _name)
  // The other parts are for side files, and for the nodes that have no file.
  WHERE file._name IS NOT NULL AND NOT file._name STARTS WITH '/'
  RETURN collect(file._name) AS files, collect(file._digest) AS digests
}
// An element id names the database too, so this differs in a restored copy whose keys do.
RETURN stored._basis AS basis, files, digests, [elementId(state), state._live] AS identity
