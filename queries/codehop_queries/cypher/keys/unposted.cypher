// The projects whose interfaces an earlier codehop stored, with no entries in the index.
// Neo4j keeps a count of each label, so while there are none, no node is read.
MATCH (interface:_Border)
WITH count(interface) AS interfaces
CALL () { MATCH (posted:_Posted) RETURN count(posted) AS posted }
WITH interfaces - posted AS missing WHERE missing > 0
MATCH (interface:_Border) WHERE NOT interface:_Posted
RETURN collect(interface._project) AS projects
