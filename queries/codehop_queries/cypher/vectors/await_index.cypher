// Wait until a new index is ready for use.
// $name: its name
CALL db.awaitIndex($name, 600)
