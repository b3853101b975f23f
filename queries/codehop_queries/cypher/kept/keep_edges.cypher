// Delete some relationships, and make a record of each that others made or added to.
// An end that is codehop's is recorded by project and id. A team's own node is tied to the record.
// $elements: their element ids
// $edge_keys: codehop's properties of each type of relationship
// $prefix: what a record puts before the name of each property
WITH COLLECT {
  MATCH (state:_Ledger) WHERE state._phase IS NOT NULL
  RETURN [state._project, state._old, state._live]
} AS cutovers
UNWIND $elements AS element
MATCH (source)-[edge]->(target) WHERE elementId(edge) = element
WITH edge, source, target, coalesce(edge._own, edge._link) IS NOT NULL AS is_ours,
[end IN [source, target] | CASE
  WHEN end:_Hidden THEN head([each IN cutovers WHERE end._copy IN each[1..] | [each[0], end.id]])
  WHEN end:Code AND end.project IS NOT NULL AND end.id IS NOT NULL THEN [end.project, end.id]
  WHEN end:Project AND end.format_version IS NOT NULL THEN [end.name, '']
END] AS ends
WITH edge, is_ours, ends[0] IS NULL AS is_inbound, coalesce(ends[0], ends[1]) AS near,
CASE WHEN ends[0] IS NOT NULL THEN ends[1] END AS far,
CASE WHEN ends[0] IS NULL THEN [source] WHEN ends[1] IS NULL THEN [target] ELSE [] END AS theirs,
type(edge) AS type, properties(edge) AS properties,
[key IN keys(edge) WHERE NOT (is_ours AND key IN $edge_keys[type(edge)])] AS added
DELETE edge
WITH * WHERE NOT is_ours OR added <> []
CREATE (kept:_Kept:_Hidden {
  _key: randomUUID(), _since: datetime(), _type: type, _ours: is_ours, _inbound: is_inbound,
  _project: near[0], _id: near[1], _far_project: far[0], _far_id: far[1]
})
FOREACH (key IN added | SET kept[$prefix + key] = properties[key])
FOREACH (end IN theirs | CREATE (kept)-[:_KEPT]->(end))
