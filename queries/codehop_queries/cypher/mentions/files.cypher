// Each file that may spell a name: the size of its compressed text, and what its File node says.
// $project: the project's name
// $needles: a file is wanted if its word list holds one of these
// $hints: it is also said whether the word list holds one of these
MATCH (state:_Ledger {_project: $project})
MATCH (part:_Part {_copy: state._live})
USING INDEX part:_Part(_copy, _name)
WHERE part._name IS NOT NULL
WITH part, part._words AS words
// An earlier release stored texts with no word list.
WHERE CASE WHEN words IS NULL THEN part._source IS NOT NULL
           ELSE any(needle IN $needles WHERE words CONTAINS needle) END
OPTIONAL MATCH (file:Code {project: $project, id: part._name})
USING INDEX SEEK file:Code(project, id)
RETURN collect([
  part._name, size(part._source), any(hint IN $hints WHERE coalesce(words, '') CONTAINS hint),
  file.language, coalesce(file.is_test, false), file.generated
]) AS files
