// What a project was made from, and what its indexer recorded. No row if there is no such project.
// $project: the project's name
MATCH (project:Project {name: $project})
WHERE project.format_version IS NOT NULL
RETURN project {
  .root, .origin, .root_commit, .subfolder, .commit, .dirty, .fingerprint, .details, .files,
  .nodes, .edges
} AS project
