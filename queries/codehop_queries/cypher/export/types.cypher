// The relationship types in use.
CALL db.relationshipTypes() YIELD relationshipType
RETURN relationshipType AS type
