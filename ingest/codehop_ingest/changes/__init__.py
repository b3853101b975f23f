"""Which symbols a change touches: in a diff or patch, and in recent commits."""
