// The range indexes on nodes that are ready for use, those of constraints included.
SHOW RANGE INDEXES YIELD entityType, state, labelsOrTypes, properties
WHERE entityType = 'NODE' AND state = 'ONLINE'
RETURN labelsOrTypes[0] AS label, properties
