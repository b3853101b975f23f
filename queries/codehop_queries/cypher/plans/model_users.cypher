// The code that reads or writes the rows of a model, with its name, the access and the lines.
// $project: the project's name
// $access: the values of `access` that count
MATCH (model:Code {project: $project})
USING INDEX SEEK model:Code(project, id)
WHERE model.id IS NOT NULL AND 'model' IN model.roles
MATCH (model)<-[use:REFERENCES]-(user) WHERE use.access IN $access AND user.project = $project
RETURN collect([elementId(user), model.name, use.access, use.lines]) AS found
