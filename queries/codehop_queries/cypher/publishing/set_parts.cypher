// Replace the digests of parts, and their source where one is given.
// $rows: name, digest, entries and compressed source of each part
// $key: the copy's key
UNWIND $rows AS row
MATCH (part:_Part {_copy: $key, _name: row.name})
USING INDEX part:_Part(_copy, _name)
SET part._digest = row.digest, part._entries = row.entries,
  part._source = coalesce(row.source, part._source)
