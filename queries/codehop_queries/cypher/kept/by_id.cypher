// The records that refer to some nodes: key, and the ids of those ends that are in the project.
// $project: the project's name
// $ids: the nodes' ids
UNWIND $ids AS id
CALL (id) {
  MATCH (kept:_Kept {_project: $project, _id: id})
  RETURN kept
  UNION ALL
  MATCH (kept:_Kept {_far_project: $project, _far_id: id})
  RETURN kept
}
WITH DISTINCT kept
RETURN collect([
  kept._key, CASE kept._project WHEN $project THEN kept._id END,
  CASE kept._far_project WHEN $project THEN kept._far_id END
]) AS records
