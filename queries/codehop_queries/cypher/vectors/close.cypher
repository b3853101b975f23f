// Delete a space that has been emptied.
// $space: its key
MATCH (space:_Space {_key: $space})
DELETE space
