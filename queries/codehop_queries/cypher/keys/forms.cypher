// The distinct forms in the entries of some names, each with the first few of its projects.
// $names: the entries' names
// $most: how many projects to give
UNWIND $names AS name
MATCH (key:_Key {_name: name})
WITH key._forms AS forms, key._project AS project ORDER BY project
UNWIND forms AS form
WITH form, collect(DISTINCT project) AS projects
RETURN collect([form, projects[..$most]]) AS forms
