"""Turns resolved facts into nodes and edges, and holds the graph that later passes add to."""
