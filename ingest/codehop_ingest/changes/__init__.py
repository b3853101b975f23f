"""Finds the symbols that a change touches: `diff` for `impact`, and `history` for past commits."""
