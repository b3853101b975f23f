// Create a uniqueness constraint on two properties.
// <<name>> (like example): its name
// <<label>> (like Code): the nodes' label
// <<first>> (like project): a property
// <<second>> (like id): another
CREATE CONSTRAINT <<name>> IF NOT EXISTS
FOR (node:<<label>>) REQUIRE (node.<<first>>, node.<<second>>) IS UNIQUE
