// The projects whose links may be out of date.
MATCH (interface:_Border {_stale: true})
RETURN collect(interface._project) AS projects
