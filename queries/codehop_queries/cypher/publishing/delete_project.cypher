// Delete a Project node, and the states that were stored for `impact`.
// $project: the project's name
MATCH (project:Project {name: $project})
OPTIONAL MATCH (stored:_Impact {_project: $project})
DETACH DELETE project, stored
