// The projects whose links may be out of date.
MATCH (border:_Border {_stale: true})
RETURN collect(border._project) AS projects
