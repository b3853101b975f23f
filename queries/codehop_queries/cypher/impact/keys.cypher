// For each file of a project, a checksum of what its digest does not show: which node has which
// key, as those of an edit that was undone differ, and each type's bases, whoever added them.
// $project: the project's name
MATCH (n:Code {project: $project}) USING INDEX SEEK n:Code(project, id)
WHERE n.id IS NOT NULL
// The index gives this order.
WITH n ORDER BY n.project, n.id
WITH n, n.file AS file WHERE file IS NOT NULL
WITH file, collect(id(n)) AS numbers, collect(CASE WHEN n:Class OR n:Interface THEN n END) AS types
WITH file, reduce(listed = numbers, type IN types | listed + [id(type)] + COLLECT {
  MATCH (type)-[:INHERITS]->(base) WHERE base.project = $project RETURN id(base) ORDER BY id(base)
}) AS numbers
RETURN collect(file) AS files,
  collect(reduce(sum = 1, number IN numbers | (sum * 1000003 + number) % 8796093022151)) AS checksums
