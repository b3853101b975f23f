// The links that leave a project.
// $project: the project's name
// $view: the view whose links are wanted; null for those of no view
OPTIONAL MATCH (interface:_Border {_project: $project})
// A project lists the sources of the links that it owns, unless an earlier codehop made them.
WITH CASE WHEN coalesce($view, $project) = $project THEN interface._sources END AS ids
CALL (ids) {
  UNWIND ids AS id
  MATCH (source:Code {project: $project, id: id})
  USING INDEX SEEK source:Code(project, id)
  RETURN source
  UNION ALL
  UNWIND CASE WHEN ids IS NULL THEN [$project] ELSE [] END AS project
  MATCH (source:Code {project: project})
  USING INDEX SEEK source:Code(project, id)
  WHERE source.id IS NOT NULL
  RETURN source
}
MATCH (source)-[edge {_link: true}]->(target) WHERE coalesce(edge._view, '') = coalesce($view, '')
RETURN collect([
  type(edge), source.id, target.project, target.id, elementId(edge), properties(edge)
]) AS edges
