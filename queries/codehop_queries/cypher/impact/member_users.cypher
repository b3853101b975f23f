// The uses of some members that a member of the same name in a subclass could take over.
// $keys: the members' element ids
// $visible: the projects that the caller may see; null for all
UNWIND $keys AS key
MATCH (member) WHERE elementId(member) = key
MATCH (member)<-[use:CALLS|REFERENCES]-(user)
WHERE (use:REFERENCES OR use.dispatch = true) AND ($visible IS NULL OR user.project IN $visible)
RETURN collect([key, user.project, elementId(user), type(use), use.lines, use.receivers]) AS uses
