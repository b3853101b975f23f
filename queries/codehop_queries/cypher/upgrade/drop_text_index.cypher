// Drop a full-text index.
// <<name>> (like example): its name
DROP INDEX <<name>> IF EXISTS
