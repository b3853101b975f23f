// A project's programs and routes outside its tests, and how many there are of each.
// $project: the project's name
// $include_generated: whether to take in vendored, minified and generated code
// $limit: the most of each to list
MATCH (node:Code {project: $project})
USING INDEX SEEK node:Code(project, id)
WHERE node.id IS NOT NULL AND NOT coalesce(node.is_test, false)
  AND ($include_generated OR node.generated IS NULL)
  AND (node:Route OR 'entry_point' IN node.roles)
WITH node ORDER BY node.file, node.line, node.id
WITH node:Route AS is_route, collect(node {.id, .project, .name, .kind, .file, .line}) AS nodes
RETURN is_route, size(nodes) AS total, nodes[..$limit] AS nodes
