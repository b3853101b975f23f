// Gives each `node` of those projects. It ends in a condition, which the query may go on with.
<<parts/projects>>
MATCH (node:Code {project: project.name}) USING INDEX node:Code(project, id)
WHERE node.id IS NOT NULL
