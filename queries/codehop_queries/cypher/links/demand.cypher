// What a project wants, packed.
// $project: the project's name
OPTIONAL MATCH (border:_Border {_project: $project})
RETURN border._demand AS content
