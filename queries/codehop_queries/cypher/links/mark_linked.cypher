// Note that a project's links are up to date, and make the readers at both their ends start over.
// $project: the project's name
// $providers: the projects that it now has links to
MATCH (border:_Border {_project: $project})
WITH border, border._providers + [$project] AS concerned
SET border._stale = false, border._providers = $providers
WITH concerned
MATCH (other:_Border) WHERE other._project IN concerned
SET other._revision = randomUUID()
