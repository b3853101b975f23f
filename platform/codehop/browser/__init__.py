"""What analysts get in Neo4j Browser: its address, a graph style and saved queries."""
