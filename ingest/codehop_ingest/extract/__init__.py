"""The second step of indexing: `files` parses each source file into facts, in worker processes.

Nothing is imported here, since each `worker` would wait for it.
"""
