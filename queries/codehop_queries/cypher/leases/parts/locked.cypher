// Gives the `lease` under its write lock, so that what follows reads what nobody else can change.
MERGE (lease:_Lease {_name: $name})
SET lease._lock = true
REMOVE lease._lock
WITH lease
