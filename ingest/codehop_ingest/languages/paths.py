"""Helpers over the slash-separated, root-relative paths that module maps work with."""

from collections.abc import Iterator
from posixpath import dirname


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, ending with the root: ""."""
    while True:
        path = dirname(path)
        yield path
        if not path.strip("/"):
            return
