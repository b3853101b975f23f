// Draw a short cycle in each of the largest import cycles (needs GDS)
// $project: the project's name; null for all, views aside
<<parts/cycles>>
UNWIND cycles[..8] AS files
CALL (files) {
  UNWIND files[..20] AS file
  MATCH there = (file)-[:IMPORTS]->(next) WHERE next <> file AND next IN files
  MATCH back = shortestPath((next)-[:IMPORTS*]->(file))
  WHERE all(node IN nodes(back) WHERE NOT node.is_test)
  RETURN there, back ORDER BY length(back), file.id, next.id LIMIT 1
}
RETURN there, back, size(files) AS size
