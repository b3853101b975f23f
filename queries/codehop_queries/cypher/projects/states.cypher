// All that tells one version of each project from another, removed projects included.
MATCH (ledger:_Ledger)
OPTIONAL MATCH (project:Project {name: ledger._project})
OPTIONAL MATCH (interface:_Border {_project: ledger._project})
RETURN interface._revision AS link_revision, interface._stale AS unlinked,
ledger._project AS name, ledger._revision AS revision,
ledger._phase IS NOT NULL AS settling, project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version
} AS project
ORDER BY name
