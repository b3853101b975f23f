"""Turns resolved facts into nodes and edges, and holds the graph that later passes add to.

A new edge type is declared in `codehop_queries/model/schema.py`. If it follows from resolving a
reference, it is a `ResolvedEdge`, which `edges` merges. Otherwise a pass that `passes.py` runs
calls `GraphBuilder.add_edge`, as `type_uses` does.
"""
