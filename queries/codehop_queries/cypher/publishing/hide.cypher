// Hide some of a project's public nodes, and note the labels that analysts gave them.
// $project: the project's name
// $limit: the most to do at once
// $old: the key of the version being hidden
// $labels: codehop's labels of each kind of node
MATCH (node:Code {project: $project})
USING INDEX SEEK node:Code(project, id)
WHERE node.id IS NOT NULL
WITH node LIMIT $limit
SET node._copy = $old
WITH node, labels(node) AS labels
WITH node, labels, [label IN labels WHERE NOT label IN $labels[node.kind]] AS added
REMOVE node.project, node:$(labels)
SET node:_Hidden, node._labels = CASE WHEN added <> [] THEN added END
RETURN count(*) AS done
