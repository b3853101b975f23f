// This import closes a cycle of files.
MATCH (importer:File {project: $project})-[import:IMPORTS]->(imported:File {project: $project})
WHERE importer <> imported AND NOT importer.is_test AND importer.generated IS NULL
MATCH shortestPath((imported)-[:IMPORTS*]->(importer))
RETURN importer, import, imported
