// Give up a lease, unless it has passed to another.
// $name: the lease's name
// $token: what tells this holding of it from every other
<<parts/locked>>
WHERE lease._token = $token
REMOVE lease._token, lease._worker, lease._expires
