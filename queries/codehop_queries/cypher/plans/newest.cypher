// When the newest of a project's commits and pull requests was made.
// $project: the project's name
MATCH (n:Code {project: $project})
WHERE n.id IS NOT NULL AND n.kind IN ['commit', 'pullrequest']
RETURN max(n.time) AS time
