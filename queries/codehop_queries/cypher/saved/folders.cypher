// Draw the strongest dependencies between folders, tests aside
// $project: the project's name; null for all, views aside
<<parts/projects>>
MATCH (node:Code {project: project.name}) WHERE node.id STARTS WITH 'folder:'
MATCH path = (node)-[edge:DEPENDS_ON]->(other) WHERE edge.weight > 0
WITH path ORDER BY edge.weight DESC, node.id, other.id
WITH collect(path) AS paths
UNWIND paths[..30] AS path
RETURN path, size(paths) AS total
