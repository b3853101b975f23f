// Those of some of codehop's labels that a team's own nodes have too.
// <<labels>> (like Folder): the labels
MATCH (n:<<labels>>) WHERE NOT n:Code
UNWIND labels(n) AS label
RETURN collect(DISTINCT label) AS labels
