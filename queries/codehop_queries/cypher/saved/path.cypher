// Draw the shortest way of calls from one function to another
// $project: the project's name; null for all, views aside
// $name: where it starts: a name, dotted name or id; null for an example
// $target: where it ends, maybe in a linked project; null for an example
WITH $target AS text
WITH CASE WHEN text <> '' THEN
<<parts/named>>
END AS ends
WITH ends, CASE WHEN $name <> '' THEN $name ELSE
<<parts/most_calling>>
END AS text
<<parts/start>>
WITH ends, reached, with_tests OR any(end IN coalesce(ends, []) WHERE end.is_test) AS with_tests
WITH ends, reduce(reached = reached, hop IN range(1, CASE WHEN ends IS NULL THEN 3 ELSE 1000 END) |
  CASE WHEN last(reached).hop < hop - 1 OR any(node IN [it IN reached | it.node] WHERE
    <<parts/is_end>>
  ) THEN reached ELSE
  <<parts/callees>>
  END
) AS reached
UNWIND reached AS entry
WITH entry, entry.node AS node WHERE ends IS NULL OR
<<parts/is_end>>
WITH entry ORDER BY entry.hop DESC, entry.node.id LIMIT 1
UNWIND range(1, entry.hop) AS hop
RETURN hop, entry.trail[hop - 1] AS path
