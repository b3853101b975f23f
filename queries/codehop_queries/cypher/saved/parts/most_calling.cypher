// The id of the function that calls the most others, tests aside.
head(COLLECT {
  <<parts/nodes>>
  AND node:Function|Method AND NOT node:TestCode AND NOT node.is_test AND node.generated IS NULL
  RETURN node.id ORDER BY COUNT { (node)-[:CALLS]->() } DESC, node.id LIMIT 1
})
