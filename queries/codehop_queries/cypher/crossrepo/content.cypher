// One side of a project's interface, packed; null if it has none.
// $project: the project's name
// $side: `exports` or `imports`
OPTIONAL MATCH (interface:_Border {_project: $project})
RETURN CASE $side WHEN 'exports' THEN interface._supply ELSE interface._demand END AS content
