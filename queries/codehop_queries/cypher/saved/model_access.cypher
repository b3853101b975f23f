// Who reads and who writes a model, or its fields
// $project: the project's name; null for all, views aside
// $name: the model's name, dotted name or id; null for the most used
WITH $name AS text
UNWIND CASE WHEN text <> '' THEN
<<parts/named>>
ELSE COLLECT {
  <<parts/nodes>>
  AND node:Class
  WITH node, coalesce('model' IN node.roles, false) AS is_model WHERE is_model OR NOT node.is_test
  WITH node, is_model, COUNT { (node)-[:CONTAINS]->(:Variable)<-[:REFERENCES]-() }
    + COUNT { (node)<-[use:REFERENCES]-() WHERE use.access IS NOT NULL } AS uses
  RETURN node ORDER BY uses > 0 DESC, is_model DESC, node.is_test, uses DESC, node.id LIMIT 1
} END AS model
MATCH (model)-[:CONTAINS*0..1]->(used)<-[use:REFERENCES]-(user)
WHERE use.access IS NOT NULL OR used:Variable
WITH model, user, used.name AS name, coalesce(use.access, 'unknown') AS access ORDER BY name
RETURN model.name AS model, user.project AS project, user.id AS user, user.is_test AS is_test,
       collect(CASE WHEN access ENDS WITH 'write' THEN name END) AS writes,
       collect(CASE WHEN access STARTS WITH 'read' THEN name END) AS reads,
       collect(CASE WHEN access = 'unknown' THEN name END) AS names
ORDER BY is_test, size(writes) DESC, project, user LIMIT 100
