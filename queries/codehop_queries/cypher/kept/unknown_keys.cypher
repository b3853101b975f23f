// Those of some keys that no record has.
// $keys: the keys
UNWIND $keys AS key
WITH key WHERE NOT EXISTS { (:_Kept {_key: key}) }
RETURN collect(key) AS keys
