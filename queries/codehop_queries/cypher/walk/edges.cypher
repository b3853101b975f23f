// The edges at some nodes in one direction, and the dynamic dispatch that the nodes take part in.
// This is the only statement that reads dispatch; traversal/dispatch.py works out who reaches whom.
// A method's calls and overrides are listed separately, since their pairs would be quadratic.
// $keys: the nodes' element ids
// $inbound: true for the edges that end at the nodes, and false for those that start at them
// $dispatch: whether calls are followed, and so dispatch too
// $only: a map with two optional keys, as Neo4j plans anew for a parameter that may be null.
//   `projection` is a map of `projects` and `include_tests`. Then only dispatch is read, and only
//   for the callers that such a GDS projection holds.
//   `listed` is, for a walk that leaves out test code, how many of the first keys have their edges
//   listed. Test code at the far end of any edge is then only in `tests`.
// $strangers: a map of the projects to leave out of dispatch as `callers`, as `overrides` and as
//   `test_overrides`. Each key is optional.
// $known: element ids of the classes to leave out of `related`
// $visible: the projects that the caller may see; null for all
// <<types>> (like CALLS): the relationship types to follow
CALL () {
  CALL () {
    UNWIND CASE WHEN $inbound AND $only.projection IS NULL
      THEN range(0, size($keys) - 1) END AS position
    MATCH (node)<-[edge:<<types>>]-(next) WHERE elementId(node) = $keys[position]
      // A walk among code ends at the file.
      AND CASE WHEN edge:CONTAINS AND edge._own THEN next.kind <> 'folder' ELSE true END
    RETURN position, edge, next
    UNION ALL
    UNWIND CASE WHEN NOT $inbound THEN range(0, size($keys) - 1) END AS position
    MATCH (node)-[edge:<<types>>]->(next) WHERE elementId(node) = $keys[position]
    RETURN position, edge, next
  }
  // Grouped by the far end, whose properties cost more to read than all the rest.
  WITH next,
    collect(CASE WHEN $only.listed IS NULL OR position < $only.listed THEN edge END) AS edges
  WHERE $visible IS NULL OR next.project IN $visible
  WITH next, edges, coalesce(next.is_test = true, false) AS is_test
  RETURN collect(CASE WHEN $only.listed IS NULL OR NOT is_test THEN [
    elementId(next), coalesce(toStringOrNull(next.id), elementId(next)), is_test,
    coalesce(toStringOrNull(next.project), ''),
    [edge IN edges | [
      elementId(CASE WHEN $inbound THEN endNode(edge) ELSE startNode(edge) END),
      type(edge), edge.lines, toFloatOrNull(edge.confidence), toStringOrNull(edge.indirect),
      CASE WHEN edge:REFERENCES THEN toStringOrNull(edge.access) END
    ]]
  ] END) AS ends,
  collect(CASE WHEN $only.listed IS NOT NULL AND is_test THEN elementId(next) END) AS tests
}
CALL () {
  CALL () {
    // The nodes as overrides, with all the calls of the methods that they override.
    UNWIND CASE WHEN $dispatch AND $inbound THEN $keys END AS key
    MATCH (override) WHERE elementId(override) = key
    MATCH chain = (override)-[:OVERRIDES*1..]->(declared)
    WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
    WITH DISTINCT override, declared
    WITH declared, collect(override) AS overrides
    RETURN declared, overrides, [
      (declared)<-[call:CALLS]-(caller)
      WHERE call.dispatch = true AND ($visible IS NULL OR caller.project IN $visible)
        AND NOT coalesce(caller.project IN $strangers.callers, false)
        AND ($only.projection IS NULL
          OR (NOT caller:Code OR caller.project IN $only.projection.projects)
          AND ($only.projection.include_tests OR NOT coalesce(caller.is_test = true, false)))
      | call
    ] AS calls
    UNION ALL
    // The nodes as callers, with all the overrides of the methods that they call.
    UNWIND CASE WHEN $dispatch AND NOT $inbound THEN $keys END AS key
    MATCH (caller) WHERE elementId(caller) = key
    MATCH (caller)-[call:CALLS]->(declared) WHERE call.dispatch = true
    WITH declared, collect(call) AS calls
    RETURN declared, COLLECT {
      MATCH chain = (declared)<-[:OVERRIDES*1..]-(override)
      WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
      WITH DISTINCT override
      WHERE NOT coalesce(override.project IN CASE WHEN override.is_test = true
        THEN $strangers.test_overrides ELSE $strangers.overrides END, false)
      RETURN override
    } AS overrides, calls
  }
  WITH declared, overrides, calls WHERE size(calls) > 0 AND size(overrides) > 0
  WITH *, any(call IN calls WHERE call.receivers IS NOT NULL) AS is_narrowed
  RETURN collect([
    elementId(declared), declared.project, declared.id,
    [node IN [call IN calls | startNode(call)] + overrides | [
      elementId(node), coalesce(toStringOrNull(node.id), elementId(node)),
      coalesce(node.is_test = true, false), coalesce(toStringOrNull(node.project), '')
    ]],
    [call IN calls | [
      call.lines, toFloatOrNull(call.confidence), toStringOrNull(call.indirect), call.receivers
    ]],
    [override IN overrides | CASE WHEN is_narrowed
      THEN [(override)<-[:CONTAINS]-(owner:Class|Interface) | elementId(owner)] ELSE [] END]
  ]) AS methods
}
// A receiver can be of an override's class only if the two classes share a subtype.
CALL {
  WITH methods
  UNWIND methods AS method
  WITH method[5] AS owners_by_override
  UNWIND owners_by_override AS owners
  UNWIND owners AS key
  WITH DISTINCT key WHERE NOT key IN $known
  MATCH (owner) WHERE elementId(owner) = key
  RETURN collect([key, COLLECT {
    MATCH down = (owner)<-[:INHERITS*0..]-(subtype)
    WHERE all(n IN nodes(down) WHERE $visible IS NULL OR n.project IN $visible)
    WITH DISTINCT subtype
    MATCH up = (subtype)-[:INHERITS*0..]->(relative)
    WHERE all(n IN nodes(up) WHERE $visible IS NULL OR n.project IN $visible)
    WITH DISTINCT relative
    RETURN [relative.project, relative.id]
  }]) AS related
}
// One row, because the driver spends far more on a row than on an item of a list.
RETURN ends, tests, methods, related
