// The project of a name, or else the largest, if it is large. And whether its ranks are stored.
// $project: the project's name, or null
// $least_nodes: how many nodes make it large
MATCH (project:Project)
WHERE (project.name = $project OR $project IS NULL AND project.view_of IS NULL)
AND project.nodes >= $least_nodes
OPTIONAL MATCH (stored:_Impact {_project: project.name})
RETURN project.name AS name, coalesce(stored._ranked = project.generation, false) AS is_ranked
ORDER BY project.nodes DESC, name LIMIT 1
