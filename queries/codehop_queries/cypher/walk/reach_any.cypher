// The nodes within some hops of given ones, whichever way the edges run.
// Only the distinct ends are asked for, so Neo4j plans a pruning breadth-first search
// and never lists the paths.
// $keys: the element ids of the nodes to start from
// <<types>> (like CALLS): the relationship types to follow
// <<hops>> (like 3): the most hops
UNWIND $keys AS key
MATCH (start) WHERE elementId(start) = key
MATCH (start)-[:<<types>>*1..<<hops>>]-(node)
WITH DISTINCT node
RETURN collect(elementId(node)) AS keys
