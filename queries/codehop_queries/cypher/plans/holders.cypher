// The nodes that have a role which is not stored, but follows from their edges or decorators.
// $project: the project's name
// $role: controller, template, task, listener, command or component
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id IS NOT NULL AND CASE $role
  WHEN 'controller' THEN 'endpoint' IN n.roles
  WHEN 'template' THEN n:File AND n.language = 'template'
  WHEN 'command' THEN 'entry_point' IN n.roles AND (n:Class OR n:Function)
    AND (n.file CONTAINS 'commands/' OR any(name IN n.decorators WHERE name ENDS WITH 'command'))
  WHEN 'component' THEN (n:Function OR n:Variable) AND n.file =~ '.*[.][jt]sx'
    AND n.name =~ '[A-Z][A-Z0-9]*[a-z].*'
  ELSE n:Function OR n:Method
  END
CALL (n) {
  WITH n WHERE $role IN ['template', 'command', 'component'] OR n:Class
    OR any(name IN n.decorators WHERE name =~ CASE $role
      WHEN 'task' THEN '(?i).*(task|[.]job|[.]scheduled|[.]cron)'
      WHEN 'listener' THEN '(?i).*([.]receiver|listener|onevent)' END)
  RETURN n AS holder
  UNION
  WITH n WHERE $role = 'controller'
  MATCH (n)<-[:CONTAINS]-(owner:Class)
  RETURN owner AS holder
  UNION
  WITH n WHERE $role IN ['task', 'listener']
  MATCH (n)<-[call:CALLS]-(caller)
  WHERE call.indirect IN CASE $role WHEN 'task' THEN ['task'] ELSE ['signal', 'event', 'topic'] END
    AND caller.project = $project
  RETURN n AS holder
}
RETURN collect(DISTINCT elementId(holder)) AS keys
