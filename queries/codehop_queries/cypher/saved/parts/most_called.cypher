// The id of the function that has the most callers, tests aside.
head(COLLECT {
  <<parts/nodes>>
  AND node:Function|Method AND NOT node:TestCode AND NOT node.is_test AND node.generated IS NULL
  RETURN node.id
  ORDER BY COUNT { (node)<-[:CALLS]-({is_test: false}) } DESC, node.id LIMIT 1
})
