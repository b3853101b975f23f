// Delete edges that this transaction has read.
// $elements: their element ids
UNWIND $elements AS element
MATCH ()-[edge]->() WHERE elementId(edge) = element
DELETE edge
