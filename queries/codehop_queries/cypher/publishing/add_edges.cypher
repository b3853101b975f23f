// Add edges of one type between public nodes.
// $rows: the source's id, the target's, and the properties
// $project: the project's name
// <<type>> (like CALLS): the edges' type
UNWIND $rows AS row
MATCH (source:Code {project: $project, id: row[0]})
USING INDEX source:Code(project, id)
MATCH (target:Code {project: $project, id: row[1]})
USING INDEX target:Code(project, id)
CREATE (source)-[edge:<<type>> {_own: true}]->(target)
SET edge += row[2]
RETURN count(*) AS done
