// Take the database-wide lock, under which cut-overs, links and kept additions are written.
MERGE (lock:_Lock {_name: 'switch'})
SET lock._lock = true
REMOVE lock._lock
