// Note that no addition to a locked project has a name that format 2 declares.
// $project: the project's name
MATCH (state:_Ledger {_project: $project})
SET state._upgraded = true
