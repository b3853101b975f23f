// Create a range index on two properties.
// <<name>> (like example): its name
// <<label>> (like Code): the nodes' label
// <<first>> (like project): a property
// <<second>> (like id): another
CREATE INDEX <<name>> IF NOT EXISTS FOR (node:<<label>>) ON (node.<<first>>, node.<<second>>)
