// The nodes with an external call that holds one of some spellings.
// $project: the project's name
// $spellings: the spellings, in lower case
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id IS NOT NULL AND n.external_calls IS NOT NULL
WITH n, toLower(reduce(text = '', called IN n.external_calls | text + ' ' + called)) AS text
WHERE any(spelling IN $spellings WHERE text CONTAINS spelling)
RETURN collect(elementId(n)) AS keys
