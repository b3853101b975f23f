// A project's entries in the index of interfaces.
// $project: the project's name
MATCH (key:_Key {_project: $project})
RETURN collect([elementId(key), key._name, key._forms]) AS keys
