// What the links that leave a project join, and the dependencies that are stored for it.
// $project: the project's name
// $sources: the ids of the links' sources
RETURN COLLECT {
  UNWIND $sources AS id
  MATCH (source:Code {project: $project, id: id})
  USING INDEX SEEK source:Code(project, id)
  MATCH (source)-[edge {_link: true}]->(target) WHERE edge._view IS NULL
  RETURN DISTINCT [
    target.project, source.file, coalesce(source.is_test, false), source.generated IS NOT NULL
  ]
} AS uses, COLLECT {
  MATCH (:Project {name: $project})-[edge:DEPENDS_ON {_link: true}]->(target)
  RETURN [target.name, elementId(edge), properties(edge)]
} AS stored
