// The keys of each project's interface, and the state of its links.
MATCH (interface:_Border)
MATCH (state:_Ledger {_project: interface._project})
RETURN collect([
  interface._project, interface._supplies, interface._demands, interface._providers,
  interface._stale, state._phase IS NOT NULL
]) AS rows
