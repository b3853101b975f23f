"""Helpers over the slash-separated, root-relative paths that module maps work with."""

from collections.abc import Container, Iterator
from posixpath import dirname, join, normpath


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, ending with the root: ""."""
    while True:
        path = dirname(path)
        yield path
        if not path.strip("/"):
            return


def nearest_folder(path: str, folders: Container[str]) -> str | None:
    """The innermost of some folders that holds a path."""
    return next((each for each in folders_above(path) if each in folders), None)


def within(folder: str, relative: str) -> str:
    """The folder that a relative path leads to; "" for the root."""
    path = normpath(join(folder, relative.replace("\\", "/")))
    return "" if path == "." else path
