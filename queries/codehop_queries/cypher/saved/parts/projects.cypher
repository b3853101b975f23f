// Gives each `project` that is asked about.
MATCH (project:Project)
WHERE project.name = $project OR coalesce($project, '') = '' AND project.view_of IS NULL
