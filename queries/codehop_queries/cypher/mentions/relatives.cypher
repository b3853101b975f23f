// For each of some members, the ids of the types above and below its own.
// $project: the project's name
// $ids: the members' ids
UNWIND $ids AS id
MATCH (member:Code {project: $project, id: id})<-[:CONTAINS]-(owner:Class|Interface)
USING INDEX SEEK member:Code(project, id)
RETURN id, owner.id AS owner, COLLECT {
  MATCH path = (owner)-[:INHERITS*1..]->(above)
  WHERE all(n IN nodes(path) WHERE n.project = $project)
  RETURN DISTINCT above.id
} AS above, COLLECT {
  MATCH path = (owner)<-[:INHERITS*1..]-(below)
  WHERE all(n IN nodes(path) WHERE n.project = $project)
  RETURN DISTINCT below.id
} AS below
