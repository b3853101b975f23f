// A class's own constructors.
// $key: the class's element id
MATCH (class) WHERE elementId(class) = $key
MATCH (class)-[:CONTAINS]->(n:Code) WHERE n.is_constructor = true AND n.project = class.project
RETURN elementId(n) AS key,
       n {.id, .project, .name, .kind, .file, .line, .end_line, .qualified_name, .aliases,
          .language, .is_test} AS node
ORDER BY n.id
