// Rename some of the additions to a project of format 1 whose names are now codehop's.
// $project: the project's name
// $old: the key of the version that an unfinished cut-over is hiding, if any
// $limit: the most to do at once
// $prefix: what a record puts before the name of each property
// $node_keys: the new properties of each kind of node
// $labels: the new labels of each kind of node
// $edge_keys: the new properties of each type of relationship
CALL () {
  CALL () {
    MATCH (node:Code {project: $project}) WHERE node.id IS NOT NULL RETURN node
    UNION ALL
    MATCH (node:_Hidden {_copy: $old}) WHERE node.id IS NOT NULL RETURN node
  }
  CALL (node) {
    RETURN node AS holder, $node_keys[node.kind] AS keys, $labels[node.kind] AS labels
    UNION ALL
    MATCH (node)-[edge]->() WHERE edge._own OR edge._link
    RETURN edge AS holder, $edge_keys[type(edge)] AS keys, [] AS labels
    UNION ALL
    // An update of this project may delete another's links to it.
    MATCH (node)<-[edge {_link: true}]-(user)
    WHERE user.project <> $project
      AND NOT EXISTS { (:_Ledger {_project: user.project, _upgraded: true}) }
    RETURN edge AS holder, $edge_keys[type(edge)] AS keys, [] AS labels
  }
  RETURN holder, keys, labels, '' AS prefix
  UNION ALL
  MATCH (holder:Project {name: $project})
  RETURN holder, $node_keys.project AS keys, [] AS labels, '' AS prefix
  UNION ALL
  // A record does not say what kind of node it came from.
  MATCH (holder:_Kept {_project: $project}) WHERE holder._id IS NOT NULL
  RETURN holder, CASE
    WHEN holder._ours THEN $edge_keys[holder._type]
    WHEN holder._type IS NOT NULL THEN []
    WHEN holder._id = '' THEN $node_keys.project
    ELSE COLLECT {
      UNWIND keys($node_keys) AS kind UNWIND $node_keys[kind] AS key RETURN DISTINCT key
    }
  END AS keys,
  CASE WHEN holder._id <> '' THEN
    COLLECT { UNWIND keys($labels) AS kind UNWIND $labels[kind] AS label RETURN DISTINCT label }
  END AS labels, $prefix AS prefix
}
// A hidden node and a record hold their labels in a list.
WITH holder, prefix, keys, labels,
  CASE WHEN labels <> [] THEN labels(holder) + coalesce(holder._labels, []) END AS held
UNWIND [key IN coalesce(keys, []) WHERE holder[prefix + key] IS NOT NULL | [key, false]]
  + [label IN coalesce(labels, []) WHERE label IN held | [label, true]] AS found
WITH holder, prefix, held, found[0] AS name, found[1] AS is_label LIMIT $limit
WITH *, head([
  free IN [number IN range(1, size(keys(holder)) + size(coalesce(held, []))) |
    CASE WHEN is_label THEN 'Added' ELSE 'added_' END + name
    + CASE number WHEN 1 THEN '' ELSE '_' + number END]
  WHERE CASE WHEN is_label THEN NOT free IN held ELSE holder[prefix + free] IS NULL END
]) AS renamed
FOREACH (it IN CASE WHEN NOT is_label THEN [holder] END |
  SET it[prefix + renamed] = it[prefix + name] REMOVE it[prefix + name])
FOREACH (it IN CASE WHEN is_label AND holder._labels IS NULL THEN [holder] END |
  REMOVE it:$(name) SET it:$(renamed))
FOREACH (it IN CASE WHEN is_label AND holder._labels IS NOT NULL THEN [holder] END |
  SET it._labels = [label IN it._labels WHERE label <> name] + renamed)
RETURN name, renamed, count(*) AS done ORDER BY name, renamed
