// All that a trace says beside its walk, in one exchange with the server.
// $project: the project's name
// $root: the element id of the node that the walk started from; null for none
// $page: element ids of the nodes to describe
// $targets: element ids of the nodes whose possible callers are sought, nearest first
// $known: element ids of the callers to leave out
// $include_tests: whether to list test code among those; otherwise it is only counted
// $limit: the most callers to list
// $visible: the projects that the caller may see; null for all

// Those with an unresolved call of the name of a target in their own project and language, each
// with the first such target.
CALL () {
  UNWIND range(0, size($targets) - 1) AS position
  MATCH (target) WHERE elementId(target) = $targets[position]
  // A label in the pattern would let the planner scan it once for each target.
  WITH position, target, 'Symbol' IN labels(target) AS callable WHERE callable
  // A symbol that a view has deleted is its base's, and its possible callers are the view's.
  WITH CASE WHEN NOT target.project IN $visible THEN $project ELSE target.project END AS project,
       target.name AS name, target.language AS language, min(position) AS position
  MATCH (called:Code {project: project, id: 'unresolved:' + name})
  USING INDEX SEEK called:Code(project, id)
  MATCH (called)<-[call:CALLS_UNRESOLVED]-(caller)
  WHERE coalesce(caller.language = language, true)
  WITH caller, min([position, name, call]) AS first
  WHERE NOT elementId(caller) IN $known
  WITH caller, first, coalesce(caller.is_test, false) AS is_test
  WITH caller, first, is_test, $include_tests OR NOT is_test AS is_shown
  ORDER BY first[0], is_test, CASE WHEN is_shown THEN caller.id END
  WITH count(*) AS found, collect(CASE WHEN is_shown THEN [caller, first, is_test] END) AS shown
  RETURN size(shown) AS total, found - size(shown) AS hidden,
         [row IN shown[..$limit] | [row[1][0], row[1][1], coalesce(row[1][2].lines, []), row[2]]]
           AS calls,
         [row IN shown[..$limit] | elementId(row[0])] AS callers
}
// The nodes as lookup/describe gives them.
CALL {
  WITH callers
  UNWIND $page + callers AS key
  MATCH (n) WHERE elementId(n) = key
  WITH key, n, n {.id, .project, .name, .kind, .file, .line} AS given
  WITH key, n, given, coalesce(toStringOrNull(given.id), key) AS id
  RETURN collect([
    key, id, toStringOrNull(given.project), coalesce(toStringOrNull(given.name), id),
    coalesce(toStringOrNull(given.kind), toLower(head(labels(n))), 'node'),
    toStringOrNull(given.file), toIntegerOrNull(given.line)
  ]) AS nodes
}
// What a walk does not show of its root: edges of every type, and calls that lead to no node.
OPTIONAL MATCH (root) WHERE elementId(root) = $root
RETURN total, hidden, calls, callers, nodes,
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
  // A constructor and an interface's method are special too, and their calls are seen.
  CASE WHEN root.is_constructor OR EXISTS { (root)<-[:CONTAINS]-(:Interface) } THEN []
       ELSE coalesce(root.implicit, []) END AS implicit,
  coalesce(root.external_calls, []) AS external_calls,
  coalesce(root.external_lines, []) AS external_lines
