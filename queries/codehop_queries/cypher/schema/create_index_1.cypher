// Create a range index on one property.
// <<name>> (like example): its name
// <<label>> (like Code): the nodes' label
// <<first>> (like project): the property
CREATE INDEX <<name>> IF NOT EXISTS FOR (node:<<label>>) ON (node.<<first>>)
