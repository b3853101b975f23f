// Store the answer of saved/central beside a project's states, which go when the project does.
// $project: the project's name
// $generation: the one that was ranked
// $ids: the most central nodes, in order
// $scores: the PageRank of each
MATCH (stored:_Impact {_project: $project})
SET stored._ranked = $generation, stored._central = $ids, stored._pageranks = $scores
