// The nodes that have a role which is not stored, but follows from their edges.
// $project: the project's name
// $role: controller, template, task, listener, command or component
MATCH (n:Code {project: $project})
USING INDEX n:Code(project, id)
WHERE n.id IS NOT NULL AND CASE $role
  WHEN 'controller' THEN n:Class AND (
    'endpoint' IN n.roles OR EXISTS { (n)-[:CONTAINS]->(m) WHERE 'endpoint' IN m.roles })
  WHEN 'template' THEN n.language = 'template' AND n:File
  WHEN 'task' THEN any(name IN n.decorators WHERE name =~ '(?i).*(task|[.]job|[.]scheduled)')
    OR EXISTS { (n)<-[:CALLS {indirect: 'task'}]-(m) WHERE m.project = $project }
  WHEN 'listener' THEN any(name IN n.decorators WHERE name =~ '(?i).*([.]receiver|listener|onevent)')
    OR EXISTS { (n)<-[call:CALLS]-(m)
                WHERE call.indirect IN ['signal', 'event', 'topic'] AND m.project = $project }
  WHEN 'command' THEN 'entry_point' IN n.roles AND (n:Class OR n:Function) AND (n.file CONTAINS 'commands/'
    OR any(name IN n.decorators WHERE name ENDS WITH 'command'))
  WHEN 'component' THEN n.file =~ '.*[.][jt]sx' AND n.name =~ '[A-Z]\\w*[a-z]\\w*'
    AND (n:Function OR n:Variable)
  END
RETURN collect(elementId(n)) AS keys
