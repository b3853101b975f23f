// Find a space, or make it.
// $space: its key
// $project: the project's name
// $model: the model's name
// $dimensions: the length of its vectors
MERGE (space:_Space {_key: $space})
ON CREATE SET space._project = $project, space._model = $model, space._dimensions = $dimensions
RETURN space._key AS key, space._model AS model, space._dimensions AS dimensions,
       space._complete AS complete, space._source_complete AS source_complete,
       space._stamp AS stamp
