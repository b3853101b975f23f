"""The edges between projects. docs/repositories.md tells how they are found and kept right."""
