// The projects that may be views.
MATCH (project:Project) WHERE project.view_of IS NOT NULL OR project.name CONTAINS '@'
RETURN collect(project.name) AS projects
