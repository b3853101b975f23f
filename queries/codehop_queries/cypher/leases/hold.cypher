// Renew a lease for its holder, or take one that is free. No row if it is another's.
// $name: the lease's name
// $token: what tells this holding of it from every other
// $worker: the machine and process, for whoever looks
// $milliseconds: how long it lasts from now
// $take: whether a free or expired lease may be taken
<<parts/locked>>
WHERE lease._token = $token OR ($take AND coalesce(lease._expires, 0) <= timestamp())
SET lease._token = $token, lease._worker = $worker, lease._expires = timestamp() + $milliseconds
RETURN lease._name AS name
