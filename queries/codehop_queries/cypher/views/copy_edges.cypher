// Copy the edges that publishing made from some nodes to their copies in a hidden version.
// $source: the project's name
// $ids: the nodes' ids
// $key: the version's key
// $edge_keys: codehop's properties of each type of relationship
UNWIND $ids AS id
MATCH (node:Code {project: $source, id: id})
USING INDEX SEEK node:Code(project, id)
MATCH (start:_Hidden {_copy: $key, id: id})
USING INDEX start:_Hidden(_copy, id)
MATCH (node)-[edge]->(target) WHERE edge._own
WITH target, collect([start, edge]) AS arrivals
MATCH (end:_Hidden {_copy: $key, id: target.id})
USING INDEX end:_Hidden(_copy, id)
UNWIND arrivals AS arrival
WITH arrival[0] AS start, type(arrival[1]) AS type, properties(arrival[1]) AS properties, end
CREATE (start)-[copy:$(type)]->(end)
SET copy = properties
FOREACH (key IN [key IN keys(properties) WHERE NOT key IN $edge_keys[type]] | SET copy[key] = null)
RETURN count(*) AS done
