// A project's spaces: one for each model that has embedded some of it.
// $project: the project's name
MATCH (space:_Space {_project: $project})
RETURN space._key AS key, space._model AS model, space._dimensions AS dimensions,
       space._complete AS complete, space._source_complete AS source_complete,
       space._stamp AS stamp
