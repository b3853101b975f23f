// All that tells one version of each project from another, removed projects included.
MATCH (state:_Ledger)
OPTIONAL MATCH (project:Project {name: state._project})
OPTIONAL MATCH (interface:_Border {_project: state._project})
RETURN interface._revision AS link_revision, interface._stale AS unlinked,
state._project AS name, state._revision AS revision,
state._phase IS NOT NULL AS in_cutover, project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version, .synced, .view_of, .used_at
} AS project
ORDER BY name
