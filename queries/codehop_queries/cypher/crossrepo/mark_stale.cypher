// Mark some projects as having links that may be out of date.
// $marks: each project's name, and the projects that it has or may get links to
UNWIND $marks AS mark
MATCH (interface:_Border {_project: mark[0]})
SET interface._stale = true, interface._providers = mark[1]
