// Every project, with what it was made from and whose it is.
// $only_team: if not null, the team's projects of other names may be left out
MATCH (project:Project)
WHERE project.format_version IS NOT NULL
AND ($only_team IS NULL OR project.name = $only_team OR project.synced IS NULL
  OR project.format_version = 1)
WITH project ORDER BY project.name
RETURN collect(project {
  .name, .root, .origin, .root_commit, .subfolder, .commit, .dirty, .fingerprint, .files,
  .format_version, .synced, .view_of
}) AS projects
