// Say which team's project another stands in for.
// $project: the other's name
// $base: the name of the team's project; null for none
MATCH (project:Project {name: $project})
SET project.view_of = $base
