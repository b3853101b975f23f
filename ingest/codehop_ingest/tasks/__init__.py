"""Runs the tasks that make a graph, and after an edit only those whose inputs have changed.

`sources` turns files into the first rows. `schedule` decides which tasks run, a `shard` runs them,
in this process or in `workers`, and `assembly` turns the rows into a graph. The `store` keeps all
rows until the next run.
"""
