// The range and full-text indexes on nodes that are ready for use, those of constraints included.
SHOW INDEXES YIELD name, type, entityType, state, labelsOrTypes, properties
WHERE type IN ['RANGE', 'FULLTEXT'] AND entityType = 'NODE' AND state = 'ONLINE'
RETURN name, type, labelsOrTypes[0] AS label, properties
