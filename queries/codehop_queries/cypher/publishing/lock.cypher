// Take a project's write lock, and read its ledger under it.
// $project: the project's name
MERGE (ledger:_Ledger {_project: $project})
SET ledger._lock = true
REMOVE ledger._lock
WITH ledger
OPTIONAL MATCH (project:Project {name: $project})
RETURN coalesce(ledger._generation, 0) AS generation, ledger._live AS live, ledger._old AS old,
ledger._phase AS phase, ledger._cursor AS cursor, ledger._moves AS moves,
project.format_version AS format_version
