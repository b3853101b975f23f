// Store the digests of parts that have none.
// $rows: name, digest, entries and compressed source of each part
// $key: the copy's key
UNWIND $rows AS row
CREATE (:_Part {
  _copy: $key, _name: row.name, _digest: row.digest, _entries: row.entries, _source: row.source
})
