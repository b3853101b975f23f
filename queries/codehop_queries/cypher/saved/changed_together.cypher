// Files that change in the same commits, though neither imports the other
// $project: the project's name; null for all, views aside
<<parts/projects>>
MATCH (node:Code {project: project.name}) WHERE node.id STARTS WITH 'commit:'
MATCH (node)-[:TOUCHES]->(file:File {is_test: false})
WITH node, collect(file) AS files WHERE size(files) <= 20
UNWIND files AS one
UNWIND files AS other
WITH one, other, count(node) AS commits
WHERE one.id < other.id AND commits > 1 AND NOT EXISTS { (one)-[:IMPORTS]-(other) }
RETURN one.project AS project, one.id AS one, other.id AS other, commits
ORDER BY commits DESC, project, one, other LIMIT 25
