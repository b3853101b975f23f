// Gives `reached` and `with_tests` for a walk from the nodes that `text` names.
WITH *,
<<parts/named>>
AS starts
WITH *, [node IN starts | {node: node, hop: 0, trail: []}] AS reached,
  all(node IN starts WHERE node.is_test) AS with_tests
