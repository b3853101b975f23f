"""A team's repositories as one graph in Neo4j."""
