// Create a uniqueness constraint on one property.
// <<name>> (like example): its name
// <<label>> (like Code): the nodes' label
// <<first>> (like project): the property
CREATE CONSTRAINT <<name>> IF NOT EXISTS
FOR (node:<<label>>) REQUIRE (node.<<first>>) IS UNIQUE
