// A list of the nodes that `text` names: by id, path, or bare, dotted or re-exported name.
COLLECT {
  <<parts/projects>>
  UNWIND [[text], split(replace(split(text, '(')[0], '::', '.'), '.'), split(text, '/')] AS parts
  MATCH (node:Code {project: project.name, name: last(parts)}) USING INDEX node:Code(project, name)
  WHERE node.file IS NOT NULL AND (
    node.name = text OR '/' + node.id ENDS WITH '/' + text OR text IN node.aliases
    OR '.' + node.qualified_name ENDS WITH '.' + replace(text, '::', '.')
    OR EXISTS { (owner)-[:CONTAINS]->(node)
                WHERE any(alias IN owner.aliases WHERE alias + '.' + node.name = text) })
  RETURN node
  UNION
  <<parts/projects>>
  MATCH (node:Code {project: project.name, id: text}) USING INDEX node:Code(project, id)
  RETURN node
}
