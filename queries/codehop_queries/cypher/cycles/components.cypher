// The sets of files that all import each other, directly or not, with the imports inside each.
// $graph: the name of a projection of IMPORTS
CALL gds.scc.stream($graph) YIELD nodeId, componentId
WITH componentId, collect(nodeId) AS members
WHERE size(members) > 1
UNWIND members AS member
WITH componentId, gds.util.asNode(member) AS file
RETURN componentId, collect({
  symbol: file {.id, .project, .name, .kind, .file, .line},
  imports: [(file)-[edge:IMPORTS]->(next:File) WHERE next.project = file.project |
    [next.id, coalesce(edge.lines, [])]]
}) AS files
