// The nodes of some files, the files' own included.
// $project: the project's name
// $files: the files' paths
UNWIND $files AS file
MATCH (n:Code {project: $project, file: file})
USING INDEX SEEK n:Code(project, file)
RETURN elementId(n) AS key,
       n {.id, .project, .name, .kind, .file, .line, .end_line, .qualified_name, .aliases,
          .language, .is_test, .first_line} AS node
