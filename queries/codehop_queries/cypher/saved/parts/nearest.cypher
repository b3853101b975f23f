// Draws the nearest of `reached`, or else where the walk began, and says how many there are.
UNWIND reached AS entry
WITH entry, entry.node AS node, size(reached) - size(starts) AS total
WHERE entry.hop > 0 OR total = 0
RETURN node, last(entry.trail) AS path, entry.hop AS hop, total
ORDER BY hop, node.id LIMIT 25
