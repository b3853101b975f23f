// Store a project's states, unless the project is gone.
// $project: the project's name
// $basis: what they were made from
// $states: the states, packed
MATCH (:Project {name: $project})
MERGE (stored:_Impact {_project: $project})
SET stored._basis = $basis, stored._states = $states
