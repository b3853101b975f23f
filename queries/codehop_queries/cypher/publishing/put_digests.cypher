// Store the digests of files that have none.
// $rows: name, digest, entries, compressed source and words of each file
// $key: the version's key
UNWIND $rows AS row
CREATE (:_Part {
  _copy: $key, _name: row.name, _digest: row.digest, _entries: row.entries, _source: row.source,
  _words: row.words
})
