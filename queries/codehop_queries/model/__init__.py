"""The shapes that ingest and the queries share: schema, rows and answers. None needs a database."""
