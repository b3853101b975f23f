// Set properties of edges that this transaction has read.
// $rows: each edge's element id, and the properties; a null removes one
UNWIND $rows AS row
MATCH ()-[edge]->() WHERE elementId(edge) = row[0]
SET edge += row[1]
