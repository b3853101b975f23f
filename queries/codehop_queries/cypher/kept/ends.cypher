// The nodes of a project that records refer to: id, fingerprint, and whether the node is public.
// $project: the project's name
CALL () {
  MATCH (kept:_Kept {_project: $project}) WHERE kept._id IS NOT NULL
  RETURN kept._id AS id, kept._fingerprint AS fingerprint
  UNION ALL
  MATCH (kept:_Kept {_far_project: $project}) WHERE kept._far_id IS NOT NULL
  RETURN kept._far_id AS id, kept._far_fingerprint AS fingerprint
}
WITH id, max(fingerprint) AS fingerprint WHERE id <> ''
RETURN collect([id, fingerprint, EXISTS { (:Code {project: $project, id: id}) }]) AS ends
