// Replace the digests of files, and their source where one is given.
// $rows: name, digest, entries, compressed source and words of each file
// $key: the version's key
UNWIND $rows AS row
MATCH (file:_Part {_copy: $key, _name: row.name})
USING INDEX file:_Part(_copy, _name)
SET file._digest = row.digest, file._entries = row.entries,
  file._source = coalesce(row.source, file._source), file._words = coalesce(row.words, file._words)
