// The projects whose entries of some names hold any of some forms.
// $names: the entries' names
// $forms: keys, or encoded requests
UNWIND $names AS name
MATCH (key:_Key {_name: name})
WHERE any(form IN key._forms WHERE form IN $forms)
RETURN collect(DISTINCT key._project) AS projects
