// The spaces whose project is gone.
MATCH (space:_Space)
WHERE NOT EXISTS { (:Project {name: space._project}) }
RETURN space._key AS key, space._model AS model, space._dimensions AS dimensions,
       space._complete AS complete, space._source_complete AS source_complete,
       space._stamp AS stamp
