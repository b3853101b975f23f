// Hotspots: functions that change often and have many callers
MATCH (commit:Commit)-[:TOUCHES]->(changed:Function|Method {is_test: false})
WITH changed, count(commit) AS commits
WITH changed, commits, COUNT { (changed)<-[:CALLS]-({is_test: false}) } AS callers
RETURN changed.project AS project, changed.id AS function, commits, callers
ORDER BY commits * callers DESC, project, function LIMIT 25
