// The symbols that have decorators, with the dotted names of those.
// $project: the project's name
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id IS NOT NULL AND n.decorators IS NOT NULL
RETURN collect([elementId(n), n.decorators]) AS found
