// How a project's folders depend on each other.
// $project: the project's name
MATCH (folder:Code {project: $project})
USING INDEX SEEK folder:Code(project, id)
WHERE folder.id STARTS WITH 'folder:'
MATCH (folder)-[edge:DEPENDS_ON {_own: true}]->(other)
RETURN collect([folder.path, other.path, edge.weight, edge.test_weight]) AS dependencies
