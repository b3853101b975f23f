// What the indexer recorded about a project's last run, as JSON.
// $project: the project's name
MATCH (project:Project {name: $project})
RETURN project.details AS details
