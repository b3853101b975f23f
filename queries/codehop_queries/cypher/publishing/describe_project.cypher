// Create or update a Project node.
// $properties: all of codehop's properties; a null removes one
MERGE (project:Project {name: $properties.name})
SET project += $properties
