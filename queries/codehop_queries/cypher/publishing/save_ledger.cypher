// Store a locked ledger. Its revision rises, which makes readers start over.
// $ledger: project, generation, live, old, phase, cursor and moves
MATCH (ledger:_Ledger {_project: $ledger.project})
SET ledger._generation = $ledger.generation, ledger._live = $ledger.live,
ledger._old = $ledger.old, ledger._phase = $ledger.phase,
ledger._cursor = $ledger.cursor, ledger._moves = $ledger.moves,
ledger._revision = coalesce(ledger._revision, 0) + 1
