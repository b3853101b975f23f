"""Reads a question as `Hop`s by rules alone (`tokens`, `grammar`, `meaning`), and words a `Hop`."""
