"""Reads a question as `Hop`s (`tokens`, `grammar`, `meaning`), or says which words it cannot."""
