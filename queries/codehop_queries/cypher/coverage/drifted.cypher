// The files that were added, edited or deleted since a project's coverage was recorded.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
CALL (state) {
  MATCH (file:_Part {_copy: state._live})
  USING INDEX file:_Part(_copy, _name)
  WHERE file._name IS NOT NULL
  RETURN file._name AS name, file._digest AS digest
  UNION ALL
  MATCH (file:_Coverage {_project: $project})
  USING INDEX file:_Coverage(_project, _name)
  WHERE file._name IS NOT NULL
  RETURN file._name AS name, file._digest AS digest
}
WITH name, digest, count(*) AS sides
WHERE sides = 1 AND NOT name STARTS WITH '/'
RETURN collect(DISTINCT name) AS files
