// What a project offers, packed.
// $project: the project's name
OPTIONAL MATCH (border:_Border {_project: $project})
RETURN border._supply AS content
