// Draw codehop's answer
// $nodes: the project and the id of each node
// $types: the types of the edges between them
UNWIND $nodes AS wanted
MATCH (node:Code {project: wanted[0], id: wanted[1]})
WITH collect(node) AS nodes
UNWIND nodes AS node
RETURN node, COLLECT {
  MATCH path = (node)-[edge]->(other)
  WHERE ltrim(type(edge), '_') IN $types AND other IN nodes RETURN path
  UNION
  MATCH path = (node)-[:OVERRIDES|_OVERRIDES*]->(other) WHERE other IN nodes RETURN path
} AS paths
