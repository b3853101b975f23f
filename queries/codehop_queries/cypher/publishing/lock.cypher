// Take a project's write lock, and read its state under it.
// $project: the project's name
MERGE (state:_Ledger {_project: $project})
ON CREATE SET state._upgraded = true
SET state._lock = true
REMOVE state._lock
WITH state
OPTIONAL MATCH (project:Project {name: $project})
RETURN coalesce(state._generation, 0) AS generation, state._live AS live, state._old AS old,
state._phase AS phase, state._cursor AS cursor, state._moves AS moves,
project.format_version AS format_version, state._upgraded IS NOT NULL AS is_upgraded
