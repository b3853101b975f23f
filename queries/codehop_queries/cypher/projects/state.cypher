// All that tells one version of a project from another. No row if it was never published.
// $project: the project's name
MATCH (ledger:_Ledger {_project: $project})
OPTIONAL MATCH (project:Project {name: $project})
RETURN ledger._project AS name, ledger._revision AS revision,
ledger._phase IS NOT NULL AS settling, project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version
} AS project
