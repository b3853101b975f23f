// Every hidden copy, with its owner and the seconds since it was touched, by the server's clock.
// $format_version: projects in a later format are left out
MATCH (copy:_Copy)
WITH copy._project AS project, copy._key AS key, copy._host AS host, copy._pid AS pid,
copy._started AS started, (timestamp() - copy._renewed) / 1000.0 AS idle
// A copy that is being recorded or forgotten just now can lack properties.
WHERE all(value IN [project, key, host, pid, started, idle] WHERE value IS NOT NULL)
AND NOT EXISTS { (newer:Project {name: project}) WHERE newer.format_version > $format_version }
RETURN project, key, host, pid, started, idle
