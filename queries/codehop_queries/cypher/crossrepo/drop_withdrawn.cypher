// Delete the interfaces that were withdrawn, once their links are gone too.
MATCH (interface:_Border {_supply_digest: '', _stale: false})
DELETE interface
