// Record which process builds a hidden copy, or sweeps it.
// $key: the copy's key
// $project: the project's name
// $condemned: whether it is to be swept
// $host: the process's machine
// $pid: its id
// $started: when it started, since ids are reused
MERGE (copy:_Copy {_key: $key})
SET copy._project = $project, copy._condemned = $condemned, copy._renewed = timestamp(),
copy._host = $host, copy._pid = $pid, copy._started = $started
