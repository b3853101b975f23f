// Whether someone holds a lease that has not run out, by the database's clock.
// $name: the lease's name
RETURN EXISTS { (lease:_Lease {_name: $name}) WHERE lease._expires > timestamp() } AS held
