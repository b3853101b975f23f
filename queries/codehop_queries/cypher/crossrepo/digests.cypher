// The digests of the two sides of a project's interface; empty if it has none.
// $project: the project's name
OPTIONAL MATCH (interface:_Border {_project: $project})
RETURN coalesce(interface._supply_digest, '') AS exports,
coalesce(interface._demand_digest, '') AS imports
