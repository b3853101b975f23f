"""Finds a symbol by name, and walks the graph from it: traces and paths."""
