// Store a project's interface.
// $project: the project's name
// $exports: the keys, content and digest of what it exports
// $imports: those of what it imports
MERGE (interface:_Border {_project: $project})
ON CREATE SET interface._providers = [], interface._sources = [], interface._stale = false
SET interface:_Posted, interface._supplies = $exports.keys, interface._supply = $exports.content,
interface._supply_digest = $exports.digest, interface._demands = $imports.keys,
interface._demand = $imports.content, interface._demand_digest = $imports.digest
