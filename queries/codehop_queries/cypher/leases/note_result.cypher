// Note on a lease how the latest sync of its project ended.
// $name: the lease's name
// $project: the project's name
// $succeeded: whether it succeeded
// $seconds: how long it took
MATCH (lease:_Lease {_name: $name})
SET lease._synced = $project, lease._succeeded = $succeeded, lease._seconds = $seconds,
lease._ended = timestamp()
