// Draw the projects that a project depends on, and that depend on it
// $project: the project's name; null for all, views aside
<<parts/projects>>
OPTIONAL MATCH path = (project)-[:DEPENDS_ON]-(other:Project)
RETURN project, path ORDER BY project.name, other.name LIMIT 40
