// One project's generation and commit. No row if there is none of that name.
// $project: the project's name
MATCH (project:Project {name: $project})
WHERE project.format_version IS NOT NULL
RETURN project.generation AS generation, project.commit AS commit
