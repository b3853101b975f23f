// All that files.cypher and texts.cypher can give of a project, unless it is too large.
// $project: the project's name
// $names: the names of some files' parts; null for all
// $most: the most bytes of compressed text
MATCH (state:_Ledger {_project: $project})
MATCH (part:_Part {_copy: state._live})
USING INDEX part:_Part(_copy, _name)
WHERE part._name IS NOT NULL AND ($names IS NULL OR part._name IN $names)
WITH part WHERE part._source IS NOT NULL
WITH collect(part) AS parts, sum(size(part._source)) AS size
UNWIND CASE WHEN size <= $most THEN parts END AS part
OPTIONAL MATCH (file:Code {project: $project, id: part._name})
USING INDEX SEEK file:Code(project, id)
RETURN collect([
  part._name, part._words, part._digest, part._source, coalesce(file.`~locals`, ''),
  file.language, coalesce(file.is_test, false), file.generated
]) AS files
