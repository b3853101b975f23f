// Those with an unresolved call of the name of one of some nodes in their own project and language,
// each with the first such node.
// $targets: the nodes' element ids, nearest first
// $known: element ids of the callers to leave out
// $include_tests: whether to list test code; otherwise it is only counted
// $limit: the most callers to list
UNWIND range(0, size($targets) - 1) AS position
MATCH (target) WHERE elementId(target) = $targets[position]
// A label in the pattern would let the planner scan it once for each target.
WITH position, target, 'Symbol' IN labels(target) AS callable WHERE callable
WITH target.project AS project, target.name AS name, target.language AS language,
     min(position) AS position
MATCH (called:Code {project: project, id: 'unresolved:' + name})
USING INDEX called:Code(project, id)
MATCH (called)<-[call:CALLS_UNRESOLVED]-(caller)
WHERE coalesce(caller.language = language, true)
WITH caller, call, name, position ORDER BY position
WITH caller, head(collect({call: call, name: name, position: position})) AS first
WHERE NOT elementId(caller) IN $known
WITH caller, first, coalesce(caller.is_test, false) AS is_test
ORDER BY first.position, is_test, caller.id
WITH count(*) AS found,
     collect(CASE WHEN $include_tests OR NOT is_test THEN [caller, first, is_test] END) AS shown
RETURN size(shown) AS total, found - size(shown) AS hidden,
       [row IN shown[..$limit] | {
         key: elementId(row[0]), lines: coalesce(row[1].call.lines, []), calls: row[1].name,
         position: row[1].position, is_test: row[2]
       }] AS callers
