// Every project, with what it was made from and whose it is.
MATCH (project:Project)
WHERE project.format_version IS NOT NULL
WITH project ORDER BY project.name
RETURN collect(project {
  .name, .root, .origin, .root_commit, .subfolder, .commit, .dirty, .fingerprint, .files,
  .format_version, .synced, .view_of
}) AS projects
