// Delete a project's interface if it was withdrawn, once its links are gone too.
// $project: the project's name
MATCH (interface:_Border {_project: $project, _supply_digest: '', _stale: false})
DELETE interface
