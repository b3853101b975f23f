// Some nodes and those of their classes that pass a filter, each with how much it is used, and
// which of the given nodes it uses.
// $found: the nodes' ids
// $most: where to stop counting uses
// $project: the project's name
// $only: a `SearchFilter`, in which null lets every node through
UNWIND $found AS id
MATCH (member:Code {project: $project, id: id})
USING INDEX SEEK member:Code(project, id)
OPTIONAL MATCH (n:Class|Interface)-[:CONTAINS]->(member)
WHERE n.project = $project
  AND n.kind IN $only.kinds AND ($only.include_tests OR NOT n.is_test)
  AND ($only.include_generated OR n.generated IS NULL)
  AND ($only.roles IS NULL OR any(role IN n.roles WHERE role IN $only.roles))
  AND ($only.files IS NULL OR n.file IN $only.files)
  AND ($only.ids IS NULL OR n.id IN $only.ids)
UNWIND [[member, n.id], [n, null]] AS pair
WITH pair[0] AS node, min(pair[1]) AS owner WHERE node IS NOT NULL
// A template gains nothing by either, or a layout would be found for every page's words.
// A decorator is the start of its edge, and all else that is used is the end.
RETURN node.id AS id, node.kind AS kind, node.name AS name, owner,
coalesce(node.doc, '') <> '' AS is_documented, COLLECT {
  MATCH (node)-[:CALLS|REFERENCES|INHERITS]->(used)
  WHERE used.id IN $found AND used.project = $project AND used <> node
    AND node.language <> 'template'
  RETURN DISTINCT used.id AS used ORDER BY used
} AS uses, COUNT {
  MATCH (node)-[use:CALLS|REFERENCES|INHERITS|HANDLES|DECORATES]-(user)
  WHERE (startNode(use) = node) = (type(use) = 'DECORATES') AND user.project = $project
    AND node.language <> 'template'
  RETURN use LIMIT $most
} AS users
