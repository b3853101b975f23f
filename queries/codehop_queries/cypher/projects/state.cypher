// All that tells one version of a project from another. No row if it was never published.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
OPTIONAL MATCH (project:Project {name: $project})
RETURN state._project AS name, state._revision AS revision,
state._phase IS NOT NULL AS in_cutover, project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version
} AS project
