// The next of the records that refer to a project, by key, in the form of by_id.cypher.
// $project: the project's name
// $start: the key after which to begin
// $limit: the most to return
MATCH (kept:_Kept)
WHERE kept._key > $start AND $project IN [kept._project, kept._far_project]
WITH kept ORDER BY kept._key LIMIT $limit
RETURN collect([
  kept._key, CASE kept._project WHEN $project THEN kept._id END,
  CASE kept._far_project WHEN $project THEN kept._far_id END
]) AS records
