// How many projects are stored in format 1.
MATCH (project:Project {format_version: 1})
RETURN count(project) AS projects
