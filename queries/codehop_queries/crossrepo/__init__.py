"""Computes links, the edges between projects, by joining imports to other projects' exports.

Nothing here reads the database: `publishing/links.py` stores the interfaces and the links.
"""
