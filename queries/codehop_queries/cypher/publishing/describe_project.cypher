// Create or update a Project node, and give what tells whose it is, before and after.
// $properties: all of codehop's properties; a null removes one
MERGE (project:Project {name: $properties.name})
WITH project, project {.format_version, .origin, .root_commit, .subfolder, .synced} AS before
SET project += $properties
RETURN before, project {.format_version, .origin, .root_commit, .subfolder, .synced} AS after
