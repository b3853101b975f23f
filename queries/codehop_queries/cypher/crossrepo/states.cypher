// All that tells one version of a project from another, links included: for one project and, if
// it has links, for every project that has any. No row for one that was never published, and none
// for a view but that one.
// $project: the project's name
// $alone: whether to leave out those that have links
WITH COLLECT {
  UNWIND CASE WHEN $alone THEN [] ELSE [1] END AS once
  MATCH (interface:_Border) WHERE size(interface._providers) > 0
  UNWIND interface._providers + [interface._project] AS name
  RETURN DISTINCT name
} AS linked
OPTIONAL MATCH (asked:Project {name: $project})
OPTIONAL MATCH (own:_Border {_project: $project})
UNWIND CASE
  WHEN asked.view_of IS NOT NULL THEN linked + coalesce(own._peers, []) + [asked.view_of, $project]
  WHEN $project IN linked THEN linked ELSE [$project] END AS name
WITH DISTINCT name
MATCH (state:_Ledger {_project: name})
OPTIONAL MATCH (interface:_Border {_project: name})
OPTIONAL MATCH (project:Project {name: name})
RETURN name, state._revision AS revision, state._phase IS NOT NULL AS in_cutover,
interface._revision AS link_revision, interface._stale AS unlinked,
coalesce(interface._libraries, interface._providers) AS providers, interface._peers AS peers,
project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version, .synced, .view_of, .used_at
} AS project
ORDER BY name
