// The commits and pull requests that changed a symbol or its members
// $name: a bare name. Set it first, with :param name => 'total'
MATCH (:Symbol {name: $name})-[:CONTAINS*0..]->()<-[:TOUCHES]-(change)
RETURN DISTINCT change.project AS project, change.name AS change, change.title AS title,
       change.author AS author, change.time AS time
ORDER BY time DESC, project, change LIMIT 25
