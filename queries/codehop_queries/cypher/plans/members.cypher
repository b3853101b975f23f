// All that each of some nodes holds, at any depth.
// $keys: the nodes' element ids
UNWIND $keys AS key
MATCH (holder) WHERE elementId(holder) = key
MATCH (holder)-[:CONTAINS*1..]->(member:Code) WHERE member.project = holder.project
RETURN collect(DISTINCT [key, elementId(member), member.id]) AS found
