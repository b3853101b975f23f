"""The ecosystem of Python."""
