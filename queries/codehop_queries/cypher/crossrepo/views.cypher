// The projects that stand in for another.
MATCH (project:Project) WHERE project.view_of IS NOT NULL
RETURN collect(project.name) AS projects
