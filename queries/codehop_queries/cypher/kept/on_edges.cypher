// Those of some of codehop's relationships that have added properties.
// $elements: their element ids
// $edge_keys: codehop's properties of each type of relationship
UNWIND $elements AS element
MATCH ()-[edge]->() WHERE elementId(edge) = element
  AND any(key IN keys(edge) WHERE NOT key IN $edge_keys[type(edge)])
RETURN collect(element) AS edges
