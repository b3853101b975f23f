// `reached`, with the callers of the nodes that the last `hop` reached. Each entry has a `node`,
// its `hop`, and the `trail` of paths that led to it. Tests are left out unless `with_tests`.
COLLECT {
  WITH COLLECT {
    UNWIND reached AS known
    CALL (known, hop, with_tests) {
      RETURN known AS entry
      UNION ALL
      WITH known.node AS node WHERE known.hop = hop - 1
      MATCH path = (node)-[:OVERRIDES*0..]->(declared)<-[call:CALLS]-(next)
      WHERE with_tests OR NOT coalesce(next.is_test, false)
      WITH path, next, call, declared, node AS override
      WHERE
      <<parts/may_run>>
      RETURN {node: next, hop: hop, trail: known.trail + [path]} AS entry
    }
    RETURN entry ORDER BY entry.node, entry.hop, length(last(entry.trail))
  } AS entries
  // Each node's first entry, without an aggregation, which `reduce` does not allow.
  UNWIND [at IN range(0, size(entries) - 1)
          WHERE at = 0 OR entries[at - 1].node <> entries[at].node | entries[at]] AS entry
  RETURN entry ORDER BY entry.hop
}
