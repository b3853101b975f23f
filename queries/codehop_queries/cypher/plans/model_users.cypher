// The code that reads or writes the rows of a model, with the name of one such model.
// $project: the project's name
// $access: the values of `access` that count
MATCH (model:Code {project: $project})
USING INDEX model:Code(project, id)
WHERE model.id IS NOT NULL AND 'model' IN model.roles
MATCH (model)<-[use:REFERENCES]-(user) WHERE use.access IN $access AND user.project = $project
WITH user, min(model.name) AS model
RETURN collect([elementId(user), model]) AS found
