// What each folder depends on, by how many files import from it
// $project: the project's name; null for all, views aside
<<parts/projects>>
MATCH (node:Code {project: project.name}) WHERE node.id STARTS WITH 'folder:'
MATCH (node)-[edge:DEPENDS_ON]->(other)
RETURN node.project AS project, node.path AS folder, other.path AS depends_on,
       edge.weight AS files, edge.test_weight AS test_files,
       EXISTS { (other)-[back:DEPENDS_ON]->(node) WHERE back.weight > 0 } AS depends_back
ORDER BY files DESC, test_files DESC, project, folder, depends_on LIMIT 100
