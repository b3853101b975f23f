// Gives each `node` of those projects. It ends in a condition, which the query may go on with.
<<parts/projects>>
// Two patterns with a projection between them are planned apart, which takes a third less time.
WITH project.name AS project_name
MATCH (node:Code {project: project_name}) USING INDEX node:Code(project, id)
WHERE node.id IS NOT NULL
