// Every name that the project defines, to choose suggestions from.
// $project: the project's name
MATCH (n:Code {project: $project})
WHERE n.name IS NOT NULL AND NOT n:Unresolved|Commit|PullRequest AND NOT (n:Folder AND n.kind = 'folder')
RETURN collect(DISTINCT n.name) AS names
