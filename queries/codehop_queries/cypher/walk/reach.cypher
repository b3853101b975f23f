// The nodes within some hops of given ones.
// Only the distinct ends are asked for, so Neo4j plans a pruning breadth-first search
// and never lists the paths.
// $keys: the element ids of the nodes to start from
// $direction: 'inbound', 'outbound' or 'any'
// <<types>> (like CALLS): the relationship types to follow
// <<hops>> (like 3): the most hops
CALL () {
  UNWIND CASE $direction WHEN 'inbound' THEN $keys END AS key
  MATCH (start)<-[:<<types>>*1..<<hops>>]-(node) WHERE elementId(start) = key
  RETURN DISTINCT node
  UNION ALL
  UNWIND CASE $direction WHEN 'outbound' THEN $keys END AS key
  MATCH (start)-[:<<types>>*1..<<hops>>]->(node) WHERE elementId(start) = key
  RETURN DISTINCT node
  UNION ALL
  UNWIND CASE $direction WHEN 'any' THEN $keys END AS key
  MATCH (start)-[:<<types>>*1..<<hops>>]-(node) WHERE elementId(start) = key
  RETURN DISTINCT node
}
RETURN collect(elementId(node)) AS keys
