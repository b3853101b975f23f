// Mark some views as having links that may be out of date.
// $marks: each view's name, the projects that those links leave, and all that it has or may get
//   links with
UNWIND $marks AS mark
MATCH (interface:_Border {_project: mark[0]})
SET interface._stale = true, interface._due = mark[1], interface._peers = mark[2]
