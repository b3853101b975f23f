"""The ecosystem of Go."""
