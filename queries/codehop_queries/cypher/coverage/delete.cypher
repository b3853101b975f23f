// Delete a project's recorded coverage.
// $project: the project's name
MATCH (part:_Coverage {_project: $project})
USING INDEX part:_Coverage(_project, _name)
WHERE part._name IS NOT NULL
DETACH DELETE part
