// The keys of some projects' interfaces, and the state of their links. A project that is not yet
// upgraded counts as in a cut-over, as taking its lock finishes both.
// $projects: their names
UNWIND $projects AS name
MATCH (interface:_Border {_project: name})
MATCH (state:_Ledger {_project: interface._project})
OPTIONAL MATCH (project:Project {name: interface._project})
RETURN collect([
  interface._project, interface._supplies, interface._demands, interface._providers,
  interface._stale, state._phase IS NOT NULL OR state._upgraded IS NULL,
  coalesce(interface._peers, []), coalesce(interface._due, []),
  project {.root, .format_version, .synced, .view_of}
]) AS rows
