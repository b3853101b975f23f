// The nodes that have some ids.
// $project: the project's name
// $texts: the ids
UNWIND $texts AS text
MATCH (n:Code {project: $project, id: text})
USING INDEX SEEK n:Code(project, id)
RETURN collect([text, elementId(n)]) AS found
