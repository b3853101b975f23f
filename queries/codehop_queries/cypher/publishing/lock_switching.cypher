// Take the lock that lets one project switch at a time.
MERGE (lock:_Lock {_name: 'switch'})
SET lock._lock = true
REMOVE lock._lock
