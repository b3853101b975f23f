// What a project imports, packed.
// $project: the project's name
OPTIONAL MATCH (interface:_Border {_project: $project})
RETURN interface._demand AS content
