// Store a locked project's state. Its revision rises, which makes readers start over.
// $state: project, generation, live, old, phase, cursor and moves
MATCH (state:_Ledger {_project: $state.project})
SET state._generation = $state.generation, state._live = $state.live,
state._old = $state.old, state._phase = $state.phase,
state._cursor = $state.cursor, state._moves = $state.moves,
state._revision = coalesce(state._revision, 0) + 1
