// The projects that export, or that import, any of some keys.
// $keys: the keys
// $side: `exports` or `imports`
MATCH (interface:_Border)
WITH interface, CASE $side WHEN 'exports' THEN interface._supplies ELSE interface._demands END AS own
WHERE any(key IN own WHERE key IN $keys)
RETURN collect(interface._project) AS projects
