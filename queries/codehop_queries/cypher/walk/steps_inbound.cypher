// For each of some nodes: the edges that end at it, and the calls that dispatch to it.
// A declared method's calls and overrides are listed apart, since they make a product of pairs.
// $keys: the nodes' element ids
// $dispatch: whether calls are followed, and so dispatch too
// $listed: null to list all edges. Or else, for a walk that leaves out test code, how many of the
//   first keys have theirs listed. Test code at the far end of any edge is then only in `tests`.
// $known: element ids of the classes to leave out of `kin`
// $visible: the projects that the caller may see; null for all
// <<types>> (like CALLS): the relationship types to follow
CALL () {
  UNWIND range(0, size($keys) - 1) AS position
  MATCH (node) WHERE elementId(node) = $keys[position]
  MATCH (node)<-[edge:<<types>>]-(next)
  // Grouped by the far end, whose properties cost more to read than all the rest.
  WITH next, collect(CASE WHEN $listed IS NULL OR position < $listed THEN edge END) AS edges
  WHERE $visible IS NULL OR next.project IN $visible
  WITH next, edges, coalesce(next.is_test = true, false) AS is_test
  RETURN collect(CASE WHEN $listed IS NULL OR NOT is_test THEN [
    elementId(next), coalesce(toStringOrNull(next.id), elementId(next)), is_test,
    coalesce(toStringOrNull(next.project), ''),
    [edge IN edges |
      [elementId(endNode(edge)), type(edge), edge.lines, toFloatOrNull(edge.confidence)]]
  ] END) AS ends,
  collect(CASE WHEN $listed IS NOT NULL AND is_test THEN elementId(next) END) AS tests
}
CALL () {
  UNWIND CASE WHEN $dispatch THEN $keys ELSE [] END AS key
  MATCH (override) WHERE elementId(override) = key
  MATCH chain = (override)-[:OVERRIDES*1..]->(declared)
  WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
  WITH DISTINCT override, declared
  WITH declared, collect(override) AS overrides
  CALL (declared) {
    MATCH (declared)<-[call:CALLS]-(caller)
    WHERE call.dispatch = true AND ($visible IS NULL OR caller.project IN $visible)
    RETURN collect([
      elementId(caller), coalesce(toStringOrNull(caller.id), elementId(caller)),
      coalesce(caller.is_test = true, false), coalesce(toStringOrNull(caller.project), ''),
      call.lines, toFloatOrNull(call.confidence), call.receivers
    ]) AS calls, count(call.receivers) > 0 AS is_narrowed
  }
  WITH * WHERE size(calls) > 0
  CALL (overrides, is_narrowed) {
    UNWIND overrides AS override
    RETURN collect([
      elementId(override), coalesce(toStringOrNull(override.id), elementId(override)),
      coalesce(override.is_test = true, false), coalesce(toStringOrNull(override.project), ''),
      CASE WHEN is_narrowed
        THEN [(override)<-[:CONTAINS]-(owner:Class|Interface) | elementId(owner)] ELSE [] END
    ]) AS reached
  }
  WITH * WHERE size(reached) > 0
  RETURN collect([elementId(declared), declared.project, declared.id, calls, reached]) AS methods
}
// A receiver can be of an override's class only if the two classes share a subtype.
CALL {
  WITH methods
  UNWIND methods AS method
  WITH method[4] AS overrides
  UNWIND overrides AS override
  WITH override[4] AS owners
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
  }]) AS kin
}
// One row, because the driver spends far more on a row than on an item of a list.
RETURN ends, tests, methods, kin
