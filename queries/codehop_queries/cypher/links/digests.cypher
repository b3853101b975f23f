// The digests of the two sides of a project's border; empty if it has none.
// $project: the project's name
OPTIONAL MATCH (border:_Border {_project: $project})
RETURN coalesce(border._supply_digest, '') AS supply, coalesce(border._demand_digest, '') AS demand
