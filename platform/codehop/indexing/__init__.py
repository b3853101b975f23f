"""Indexing a folder: joins `codehop_ingest`, which builds a graph, to the code that publishes it.

`update.index` is the entry point, and `result` describes what it returns.
"""
