// A team's own nodes that have a given id or name.
// $project: the project's name
// $text: the id or name
// <<labels>> (like Team): the team's own labels
MATCH (n:<<labels>>)
WHERE none(label IN labels(n) WHERE label = 'Code' OR label STARTS WITH '_')
  AND coalesce(n.project, $project) = $project
  AND $text IN [toStringOrNull(n.id), toStringOrNull(n.name), elementId(n)]
RETURN elementId(n) AS key
