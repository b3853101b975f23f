// What only some steps need to know of some nodes.
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (n:Code) WHERE elementId(n) = key
RETURN collect([key, {
  calls: coalesce(n.external_calls, []), lines: coalesce(n.external_lines, []),
  implicit: coalesce(n.implicit, []), is_constructor: coalesce(n.is_constructor, false)
}]) AS found
