// How the latest sync of each project ended, and when, in seconds since 1970.
MATCH (lease:_Lease) WHERE lease._synced IS NOT NULL
RETURN lease._synced AS project, lease._succeeded AS succeeded, lease._seconds AS seconds,
lease._ended / 1000.0 AS ended
