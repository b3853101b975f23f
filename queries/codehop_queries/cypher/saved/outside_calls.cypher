// Who calls into an outside package
// $package: its name in code. Set it first, with :param package => 'sqlite3'
MATCH (caller:Symbol|File)
UNWIND caller.external_calls AS called
WITH DISTINCT caller, called WHERE called STARTS WITH $package + '.'
RETURN caller.project AS project, caller.id AS caller, called
ORDER BY project, caller, called LIMIT 100
