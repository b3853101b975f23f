// Delete the borders that were withdrawn, once their links are gone too.
MATCH (border:_Border {_supply_digest: '', _stale: false})
DELETE border
