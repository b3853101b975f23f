// Every project, by name.
MATCH (project:Project)
WHERE project.format_version IS NOT NULL
WITH project ORDER BY project.name
RETURN project {
  .name, .commit, .dirty, .indexed_at, .root, .origin, .files, .nodes, .edges, .generation,
  .format_version, .synced, .view_of, .used_at
} AS project
