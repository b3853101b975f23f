// This calls deprecated code.
MATCH (callee:Symbol {project: $project})
WHERE any(name IN callee.decorators WHERE name =~ '(?i)(.*[.])?(deprecated|obsolete)')
  OR callee.doc =~ '(?sm).*(@deprecated\\b|^\\s*Deprecated:|[.][.] deprecated::).*'
MATCH (caller:Code {project: $project})-[call:CALLS]->(callee)
WHERE NOT caller.is_test AND caller <> callee
RETURN caller, call, callee
