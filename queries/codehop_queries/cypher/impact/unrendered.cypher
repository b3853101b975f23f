// For each of some templates: itself, or those that use it, if nothing renders or uses them.
// $project: the project's name
// $paths: the templates' paths. One that the graph lacks has no user.
// $template: the language of templates
UNWIND $paths AS path
OPTIONAL MATCH (changed:Code {project: $project, id: path})
CALL (changed) {
  OPTIONAL MATCH (changed)
    ((used)<-[:CALLS|CONTAINS|IMPORTS|INHERITS|REFERENCES]-(user WHERE user.language = $template)){0,8}
    (top:File)
  RETURN DISTINCT top
}
WITH path, top
WHERE top IS NULL OR NOT EXISTS {
  (top)-[:CONTAINS*0..1]->()<-[:CALLS|HANDLES|IMPORTS|INHERITS|REFERENCES]-(other)
  WHERE other.file <> top.id
}
RETURN path, min(coalesce(top.id, path)) AS top
ORDER BY path
