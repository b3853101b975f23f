// Every edge that leaves one of a project's nodes, with its ends as element ids.
// $project: the project's name
// $types: the relationship types to keep; null for all
// $visible: the projects that the caller may see; null for all
MATCH (source:Code {project: $project})
USING INDEX SEEK source:Code(project, id)
WHERE source.id IS NOT NULL
MATCH (source)-[edge]->(target)
WHERE ($types IS NULL OR type(edge) IN $types) AND NOT target:_Hidden
  AND NOT (edge._view IS NOT NULL AND type(edge) STARTS WITH '_')
  AND ($visible IS NULL OR target.project IN $visible)
RETURN type(edge) AS type, elementId(source) AS source, elementId(target) AS target,
properties(edge) AS properties
