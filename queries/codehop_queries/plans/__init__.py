"""Answers questions that take several hops, such as "payment endpoints, then their tests".

A plan is JSON that lists steps. `planner` writes one for a question, `form` validates it, `tasks`
reads each step as `Hop`s, and `run` executes them.
"""
