// The links that leave a project.
// $project: the project's name
// $view: the view whose links are wanted; null for those of no view
MATCH (source:Code {project: $project})
USING INDEX source:Code(project, id)
WHERE source.id IS NOT NULL
MATCH (source)-[edge {_link: true}]->(target) WHERE coalesce(edge._view, '') = coalesce($view, '')
RETURN collect([
  type(edge), source.id, target.project, target.id, elementId(edge), properties(edge)
]) AS edges
