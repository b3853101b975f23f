// Create links that leave a project.
// $project: the project's name
// $rows: each link's type, source id, target project, target id and properties
UNWIND $rows AS row
MATCH (source:Code {project: $project, id: row[1]})
USING INDEX SEEK source:Code(project, id)
MATCH (target:Code {project: row[2], id: row[3]})
USING INDEX SEEK target:Code(project, id)
CREATE (source)-[edge:$(row[0]) {_link: true}]->(target)
SET edge += row[4]
