// Store a project's border.
// $project: the project's name
// $supply: the keys, content and digest of what it offers
// $demand: those of what it wants
MERGE (border:_Border {_project: $project})
ON CREATE SET border._providers = [], border._stale = false
SET border._supplies = $supply.keys, border._supply = $supply.content,
border._supply_digest = $supply.digest, border._demands = $demand.keys,
border._demand = $demand.content, border._demand_digest = $demand.digest
