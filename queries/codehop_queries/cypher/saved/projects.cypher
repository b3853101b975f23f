// Projects, and the commit that each describes
MATCH (project:Project) WHERE project.view_of IS NULL
RETURN project.name AS project, project.commit AS commit, project.indexed_at AS indexed_at,
       project.files AS files
ORDER BY project
