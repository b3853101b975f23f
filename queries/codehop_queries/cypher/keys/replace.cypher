// Delete some of a project's entries in the index of interfaces, and add others.
// $project: the project's name
// $stale: the element ids of those to delete
// $fresh: the name and the forms of each to add
FOREACH (row IN $fresh | CREATE (:_Key {_project: $project, _name: row[0], _forms: row[1]}))
WITH $stale AS stale
UNWIND stale AS element
MATCH (key) WHERE elementId(key) = element
DELETE key
