// Only one layer may import this library.
UNWIND [['neo4j', 'queries/'], ['tree_sitter', 'ingest/'], ['click', 'platform/']] AS home
MATCH (importer:File {project: $project})-[import:IMPORTS]->(library:Package {name: home[0]})
WHERE importer.file =~ '(platform|ingest|queries)/.*' AND NOT importer.file STARTS WITH home[1]
  // It only loads the driver early, and uses none of it.
  AND importer.file <> 'platform/codehop/cli/startup.py'
RETURN importer, import, library.name AS library
