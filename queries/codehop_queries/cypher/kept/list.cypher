// A page of the records that are kept aside, and how many there are.
// $project: only those with an end in this project; null for all
// $visible: the projects that the caller may see; null for all
// $types: codehop's relationship types, the only ones that a limited caller may see
// $offset: how many to skip
// $limit: the most to return
MATCH (kept:_Kept)
WHERE $project IS NULL OR $project IN [kept._project, kept._far_project]
OPTIONAL MATCH (kept)-[:_KEPT]->(own)
WITH kept, own
WHERE $visible IS NULL OR (kept._project IN $visible AND (kept._type IS NULL
  OR (kept._type IN $types AND coalesce(kept._far_project, own.project) IN $visible)))
WITH kept, own ORDER BY kept._project, kept._id, kept._type DESC, kept._far_id, kept._key
WITH collect([kept, own]) AS records
RETURN size(records) AS total,
[each IN records[$offset..$offset + $limit] | [properties(each[0]), each[1]]] AS records
