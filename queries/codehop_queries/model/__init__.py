"""What ingest, the queries and the platform share: schema, rows and answers."""
