// Make some of the new version's nodes public, with what analysts had added to the old ones.
// $new: the key of the version being revealed; null for a removal
// $limit: the most to do at once
// $old: the key of the version being hidden
// $labels: codehop's labels of each kind of node
// $test_label: the one of those that only test code has
// $node_keys: codehop's properties of each kind of node
// $project: the project's name
MATCH (node:_Hidden {_copy: $new})
USING INDEX node:_Hidden(_copy, id)
WHERE node.id IS NOT NULL
WITH node LIMIT $limit
OPTIONAL MATCH (old:_Hidden {_copy: $old, id: node.id})
USING INDEX old:_Hidden(_copy, id)
WITH node, old,
[label IN $labels[node.kind] WHERE label <> $test_label OR node.is_test] + coalesce(old._labels, []) AS labels,
[key IN keys(old) WHERE NOT key IN $node_keys[old.kind]] AS added
FOREACH (key IN added | SET node[key] = old[key])
REMOVE node:_Hidden, node._copy
SET node.project = $project, node:$(labels)
RETURN count(*) AS done
