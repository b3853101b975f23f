// Drop the vector index of a space.
// <<name>> (like example): its name
DROP INDEX <<name>> IF EXISTS
