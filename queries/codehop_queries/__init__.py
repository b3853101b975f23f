"""The schema, every line of Cypher, publishing and traversal."""
