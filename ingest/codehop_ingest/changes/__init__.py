"""Finds the symbols that a change touches: `diff` for `impact`, and `history` for past commits.

`splitting` runs in a worker process, and lies outside `diff` so that it imports none of that.
"""
