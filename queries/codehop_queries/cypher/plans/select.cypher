// The nodes of some kinds and roles whose text has one spelling of each of some words.
// $project: the project's name
// $kinds: the kinds of which a node must be one; empty for any
// $roles: the roles of which it needs one; empty for any or none
// $words: for each word, its spellings in lower case
MATCH (n:Code {project: $project})
USING INDEX SEEK n:Code(project, id)
WHERE n.id IS NOT NULL AND NOT n.kind IN ['unresolved', 'folder']
  AND (size($kinds) = 0 OR n.kind IN $kinds)
  AND (size($roles) = 0 OR any(role IN n.roles WHERE role IN $roles)
       OR n:File AND n.is_test AND 'test' IN $roles AND 'file' IN $kinds)
WITH n, CASE WHEN size($words) = 0 THEN '' ELSE toLower(reduce(
  text = n.id + ' ' + left(coalesce(n.title, n.doc, ''), 400) + coalesce(n.signature, ''),
  called IN coalesce(n.external_calls, []) + coalesce(n.external_bases, []) |
  text + ' ' + called)) END AS text
WHERE all(spellings IN $words WHERE any(spelling IN spellings WHERE text CONTAINS spelling))
RETURN collect(elementId(n)) AS keys
