// Note that a space has a vector for every passage of one generation.
// $space: its key
// $generation: the project's generation, or null for none
MATCH (space:_Space {_key: $space})
SET space._complete = $generation
