// A project's stored states, and what they were made from.
// $project: the project's name
MATCH (stored:_Impact {_project: $project})
RETURN stored._basis AS basis, stored._states AS states
