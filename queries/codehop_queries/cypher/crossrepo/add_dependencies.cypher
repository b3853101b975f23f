// Join a project to those that it has links to.
// $project: the project's name
// $rows: each target's name, and the properties
MATCH (source:Project {name: $project})
UNWIND $rows AS row
MATCH (target:Project {name: row[0]})
CREATE (source)-[edge:DEPENDS_ON {_link: true}]->(target)
SET edge += row[1]
