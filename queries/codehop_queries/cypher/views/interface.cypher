// A project's exports and imports, as crossrepo/put takes them. No row if it has no interface.
// $project: the project's name
MATCH (it:_Border {_project: $project})
RETURN [
  {keys: it._supplies, content: it._supply, digest: it._supply_digest},
  {keys: it._demands, content: it._demand, digest: it._demand_digest}
] AS packed
