// Delete a Project node.
// $project: the project's name
MATCH (project:Project {name: $project})
DETACH DELETE project
