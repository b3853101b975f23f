// Note that a view was asked a question.
// $project: the view's name
// $now: the time, as ISO 8601 in UTC
MATCH (project:Project {name: $project})
SET project.used_at = $now
