"""Which project a folder means: the team's, a branch's view of it, or someone's own."""
