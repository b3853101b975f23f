// What each project's border is about, and the state of its links.
MATCH (border:_Border)
MATCH (ledger:_Ledger {_project: border._project})
RETURN collect([
  border._project, border._supplies, border._demands, border._providers, border._stale,
  ledger._phase IS NOT NULL
]) AS heads
