// All that tells one version of a project from another, links included: for one project and, if
// it has links, for every project that has any. No row for one that was never published.
// $project: the project's name
WITH COLLECT {
  MATCH (interface:_Border) WHERE size(interface._providers) > 0
  UNWIND interface._providers + [interface._project] AS name
  RETURN DISTINCT name
} AS linked
UNWIND CASE WHEN $project IN linked THEN linked ELSE [$project] END AS name
MATCH (state:_Ledger {_project: name})
OPTIONAL MATCH (interface:_Border {_project: name})
OPTIONAL MATCH (project:Project {name: name})
RETURN name, state._revision AS revision, state._phase IS NOT NULL AS in_cutover,
interface._revision AS link_revision, interface._stale AS unlinked,
interface._providers AS providers, project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version
} AS project
ORDER BY name
