// Every hidden version, with its owner and the seconds since it was touched, by the server's clock.
// $format_version: projects in a later format are left out
MATCH (version:_Copy)
WITH version._project AS project, version._key AS key, version._host AS host, version._pid AS pid,
version._started AS started, (timestamp() - version._renewed) / 1000.0 AS idle
// A version that is being recorded or forgotten just now can lack properties.
WHERE all(value IN [project, key, host, pid, started, idle] WHERE value IS NOT NULL)
AND NOT EXISTS { (newer:Project {name: project}) WHERE newer.format_version > $format_version }
RETURN project, key, host, pid, started, idle
