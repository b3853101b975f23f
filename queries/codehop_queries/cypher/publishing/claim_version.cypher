// Record which process builds a hidden version, or sweeps it.
// $key: the version's key
// $project: the project's name
// $condemned: whether it is to be swept
// $host: the process's machine
// $pid: its id
// $started: when it started, since ids are reused
MERGE (version:_Copy {_key: $key})
SET version._project = $project, version._condemned = $condemned, version._renewed = timestamp(),
version._host = $host, version._pid = $pid, version._started = $started
