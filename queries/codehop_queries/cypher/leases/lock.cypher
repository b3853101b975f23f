// Take a lease's write lock, so that later statements read what nobody else can change.
// $name: the lease's name
MERGE (lease:_Lease {_name: $name})
SET lease._lock = true
REMOVE lease._lock
