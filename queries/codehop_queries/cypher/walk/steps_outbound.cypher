// For each of some nodes: the edges that start at it, and the overrides that its calls reach.
// $keys: the nodes' element ids
// $dispatch: whether calls are followed, and so dispatch too
// $visible: the projects that the caller may see; null for all
// <<types>> (like CALLS): the relationship types to follow
CALL () {
  UNWIND $keys AS key
  MATCH (node) WHERE elementId(node) = key
  MATCH (node)-[edge:<<types>>]->(next)
  RETURN node, edge, next, null AS via
  UNION ALL
  UNWIND CASE WHEN $dispatch THEN $keys ELSE [] END AS key
  MATCH (caller) WHERE elementId(caller) = key
  MATCH (caller)-[call:CALLS]->(declared) WHERE call.dispatch = true
  WITH declared, collect({caller: caller, call: call, via: declared.id}) AS sites
  CALL (declared) {
    MATCH chain = (declared)<-[:OVERRIDES*1..]-(override)
    WHERE all(n IN nodes(chain) WHERE $visible IS NULL OR n.project IN $visible)
    RETURN DISTINCT override
  }
  UNWIND sites AS site
  WITH override, collect(site) AS calls
  // A receiver can be of the override's class only if the two classes share a subtype.
  WITH override, calls, CASE WHEN any(each IN calls WHERE each.call.receivers IS NOT NULL)
    THEN COLLECT {
      MATCH (override)<-[:CONTAINS]-(owner:Class|Interface)
      MATCH down = (owner)<-[:INHERITS*0..]-(subtype)
      WHERE all(n IN nodes(down) WHERE $visible IS NULL OR n.project IN $visible)
      WITH DISTINCT subtype
      MATCH up = (subtype)-[:INHERITS*0..]->(relative)
      WHERE all(n IN nodes(up) WHERE $visible IS NULL OR n.project IN $visible)
      WITH DISTINCT relative
      RETURN [relative.project, relative.id]
    } ELSE [] END AS kin
  UNWIND calls AS each
  WITH override, each, kin
  WHERE each.call.receivers IS NULL OR size(kin) = 0
     OR any(receiver IN each.call.receivers WHERE [endNode(each.call).project, receiver] IN kin)
  RETURN each.caller AS node, each.call AS edge, override AS next, each.via AS via
}
WITH node, edge, next, via WHERE $visible IS NULL OR next.project IN $visible
WITH node, collect([
  elementId(next), coalesce(toStringOrNull(next.id), elementId(next)),
  coalesce(next.is_test = true, false), type(edge), edge.lines, via,
  toFloatOrNull(edge.confidence), coalesce(toStringOrNull(next.project), '')
]) AS steps
// One row, because the driver spends far more on a row than on an item of a list.
RETURN collect([elementId(node), steps]) AS nodes
