// Wait until new indexes are ready for use.
CALL db.awaitIndexes(600)
