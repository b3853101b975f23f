// Some nodes, as symbols.
// $elements: their element ids
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
RETURN element, node {.id, .project, .name, .kind, .file, .line} AS symbol
