// What a node says of itself, and the types of its edges.
// $key: the node's element id
MATCH (node) WHERE elementId(node) = $key
RETURN node {.qualified_name, .signature, .doc, .language, .roles, .first_line, .end_line,
             .decorators} AS node,
       COLLECT { MATCH (node)-[edge]-() RETURN DISTINCT type(edge) } AS types
