// The project that `codehop browser` chose last, if it is still there.
RETURN head(COLLECT {
  MATCH (browser:_Browser), (project:Project {name: browser._project}) RETURN project.name
})
