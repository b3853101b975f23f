// Where those of some records belong whose ends are all public, newest first. Each row has the key,
// the element ids of the two ends and of the relationship of codehop that it adds to, if it does,
// and the properties that would overwrite nothing.
// $keys: the records' keys
// $prefix: what a record puts before the name of each property
UNWIND $keys AS wanted
MATCH (kept:_Kept {_key: wanted})
WITH kept, [end IN [[kept._project, kept._id], [kept._far_project, kept._far_id]] | CASE end[1]
  WHEN '' THEN head(COLLECT { MATCH (project:Project {name: end[0]}) RETURN project })
  ELSE head(COLLECT {
    MATCH (node:Code {project: end[0], id: end[1]}) USING INDEX SEEK node:Code(project, id) RETURN node
  })
END] AS ends
WITH kept, ends[0] AS near, coalesce(ends[1], head([(kept)-[:_KEPT]->(own) | own])) AS far
WHERE near IS NOT NULL AND (kept._type IS NULL OR far IS NOT NULL)
WITH kept, near, far, CASE WHEN kept._ours THEN head(COLLECT {
  MATCH (near)-[edge]->(far) WHERE type(edge) = kept._type AND coalesce(edge._own, edge._link)
  RETURN edge
}) END AS edge
WHERE edge IS NOT NULL OR NOT coalesce(kept._ours, false)
WITH kept, near, far, edge,
CASE WHEN kept._type IS NULL THEN properties(near) ELSE coalesce(properties(edge), {}) END AS held
ORDER BY kept._since DESC
RETURN collect([
  kept._key, elementId(near), elementId(far), elementId(edge),
  [key IN [each IN keys(kept) WHERE each STARTS WITH $prefix | substring(each, size($prefix))]
    WHERE coalesce(held[key] = kept[$prefix + key], true)]
]) AS places
