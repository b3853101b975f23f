// What a walk from a node does not show: its edges of every type, and calls that lead to no node.
// $key: the node's element id
// $visible: the projects that the caller may see; null for all
MATCH (root) WHERE elementId(root) = $key
RETURN
  // To have been edited is not to be used.
  COLLECT { MATCH (root)<-[edge:!TOUCHES]-(other)
            WHERE $visible IS NULL OR other.project IN $visible
            WITH type(edge) AS type, count(*) AS edges
            RETURN [type, edges] } AS inbound,
  COLLECT { MATCH (root)-[edge]->(other) WHERE $visible IS NULL OR other.project IN $visible
            WITH type(edge) AS type, count(*) AS edges
            RETURN [type, edges] } AS outbound,
  COLLECT { MATCH (root)-[call:CALLS_UNRESOLVED]->(called)
            RETURN {name: called.name, lines: coalesce(call.lines, [])}
            ORDER BY called.name } AS unresolved,
  coalesce(root.external_calls, []) AS external_calls,
  coalesce(root.external_lines, []) AS external_lines
