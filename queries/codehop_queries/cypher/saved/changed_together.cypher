// Files that change in the same commits, though neither imports the other
MATCH (commit:Commit)-[:TOUCHES]->(file:File {is_test: false})
WITH commit, collect(file) AS files WHERE size(files) <= 20
UNWIND files AS one
UNWIND files AS other
WITH one, other, count(commit) AS commits
WHERE one.id < other.id AND commits > 1 AND NOT EXISTS { (one)-[:IMPORTS]-(other) }
RETURN one.project AS project, one.id AS one, other.id AS other, commits
ORDER BY commits DESC, project, one, other LIMIT 25
