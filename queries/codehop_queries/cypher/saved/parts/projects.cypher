// Gives each `project` that is asked about.
MATCH (project:Project)
WHERE project.name = $project OR coalesce($project, '') = '' AND NOT project.name CONTAINS '@'
