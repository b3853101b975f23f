// What an answer shows of the nodes that were found.
// $project: the project's name
// $ids: their ids
UNWIND $ids AS id
MATCH (n:Code {project: $project, id: id})
USING INDEX SEEK n:Code(project, id)
RETURN n {.id, .project, .name, .kind, .file, .line, .qualified_name, .signature, .roles, .is_test,
          doc: left(trim(n.doc), 200)} AS node
