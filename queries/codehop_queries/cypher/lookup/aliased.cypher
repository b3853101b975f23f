// The nodes that a module re-exports under a given dotted name.
// $project: the project's name
// $module: the module's dotted name
// $alias: the dotted name
MATCH (module:Code {project: $project, qualified_name: $module})
// Aliases have no index, so the scan runs only for a module that exists.
WITH module LIMIT 1
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL AND $alias IN n.aliases
RETURN elementId(n) AS key,
       n {.id, .project, .name, .kind, .file, .line, .end_line, .qualified_name, .aliases,
          .language, .is_test} AS node
