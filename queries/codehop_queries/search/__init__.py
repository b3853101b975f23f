"""Finds symbols by their words and by their meaning. `hybrid.search` is the entry point."""
