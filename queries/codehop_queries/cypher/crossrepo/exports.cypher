// What a project exports, packed.
// $project: the project's name
OPTIONAL MATCH (interface:_Border {_project: $project})
RETURN interface._supply AS content
