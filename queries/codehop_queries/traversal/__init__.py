"""Finds a symbol by name, and walks the graph from it. Nothing here needs GDS."""
