"""The connection to Neo4j, the loader of `.cypher` files, and what all queries share."""
