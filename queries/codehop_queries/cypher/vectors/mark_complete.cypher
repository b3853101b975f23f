// Note that a space has a vector for every passage of one generation.
// $space: its key
// $generation: the project's generation, or null for none
// $tests: whether that holds for test code too
MATCH (space:_Space {_key: $space})
SET space._source_complete = $generation,
    space._complete = CASE WHEN $tests THEN $generation ELSE space._complete END
