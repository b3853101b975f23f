// Imports run one way: platform, ingest, queries.
WITH ['platform/', 'ingest/', 'queries/'] AS layers
UNWIND range(1, size(layers) - 1) AS lower
UNWIND layers[..lower] AS above
MATCH (importer:File {project: $project})-[import:IMPORTS]->(imported:File {project: $project})
WHERE importer.file STARTS WITH layers[lower] AND imported.file STARTS WITH above
RETURN importer, import, imported
