// The macros that build a name with `##`, and the files that include one which is not read.
// $project: the project's name
// $files: the paths of the files to look in, with which each row begins
// $languages: those that have a preprocessor
// $unread: a regular expression for the ids of the packages that stand for such files
RETURN COLLECT {
  MATCH (built:Code {project: $project})<-[use:CALLS_UNRESOLVED]-(macro)
  WHERE built.id STARTS WITH 'unresolved:' AND built.name CONTAINS '##' AND macro.file IN $files
  RETURN [macro.file, built.name, elementId(macro), use.lines]
} AS pastes, COLLECT {
  MATCH (unread:Code {project: $project})<-[use:IMPORTS]-(file)
  WHERE unread.id STARTS WITH 'package:' AND unread.id =~ $unread AND file.language IN $languages
    AND file.id IN $files
  RETURN [file.id, elementId(file), use.lines, [(file)-[:IMPORTS]->(header:File) | header.id]]
} AS includes
