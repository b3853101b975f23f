// Gives `cycles`: the lists of files that all import each other, tests aside, largest first.
<<parts/nodes>>
AND node:File AND NOT node.is_test
MATCH (node)-[:IMPORTS]->(other:File {project: node.project, is_test: false})
WITH collect([node, other]) AS imports
WITH imports, 'codehop::' + randomUUID() AS graph
UNWIND imports AS import
WITH gds.graph.project(graph, import[0], import[1]).graphName AS graph
WHERE graph IS NOT NULL
CALL gds.scc.stream(graph) YIELD nodeId, componentId
WITH graph, componentId, gds.util.asNode(nodeId) AS file ORDER BY file.id
WITH graph, componentId, collect(file) AS files ORDER BY size(files) DESC, files[0].id
WITH graph, collect(CASE WHEN size(files) > 1 THEN files END) AS cycles
CALL gds.graph.drop(graph) YIELD graphName
