// Add edges of one type to a hidden copy.
// $rows: the source's element id, the target's, and the properties
// <<type>> (like CALLS): the edges' type
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
CREATE (source)-[edge:<<type>> {_own: true}]->(target)
SET edge += row[2]
