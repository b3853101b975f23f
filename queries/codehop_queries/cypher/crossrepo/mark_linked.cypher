// Note that a project's links are up to date, and make the readers at both their ends start over.
// $project: the project's name
// $providers: the projects that it now has links to
// $peers: for a view, which has no providers, the projects that it may have links with
// $libraries: those of them that its own links may lead to
// $sources: the ids of its nodes that have links; null if those are as before
MATCH (interface:_Border {_project: $project})
WITH interface, interface._providers + $providers + [$project] AS concerned
SET interface._stale = false, interface._providers = $providers, interface._peers = $peers,
interface._libraries = $libraries, interface._due = null,
interface._sources = coalesce($sources, interface._sources)
WITH concerned
UNWIND concerned AS name
MATCH (other:_Border {_project: name})
SET other._revision = randomUUID()
