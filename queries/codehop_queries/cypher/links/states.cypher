// All that tells one version of a project from another, links included: for one project and, if
// it has links, for every project that has any. No row for one that was never published.
// $project: the project's name
WITH COLLECT {
  MATCH (border:_Border) WHERE size(border._providers) > 0
  UNWIND border._providers + [border._project] AS name
  RETURN DISTINCT name
} AS linked
UNWIND CASE WHEN $project IN linked THEN linked ELSE [$project] END AS name
MATCH (ledger:_Ledger {_project: name})
OPTIONAL MATCH (border:_Border {_project: name})
OPTIONAL MATCH (project:Project {name: name})
RETURN name, ledger._revision AS revision, ledger._phase IS NOT NULL AS settling,
border._revision AS link_revision, border._stale AS unlinked, border._providers AS providers,
project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version
} AS project
ORDER BY name
