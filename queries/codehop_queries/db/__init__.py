"""The connection to Neo4j, the statements, and the checks that every reader goes through."""
