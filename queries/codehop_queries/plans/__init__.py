"""Multi-hop retrieval: plans of graph and semantic steps, their planner, and their execution.

`english` turns words into `Hop`s, `form` checks a plan, and `run` carries it out.
"""
