"""Helpers over the slash-separated, root-relative paths that module maps work with."""

from collections.abc import Callable, Container, Iterable, Iterator
from posixpath import join, normpath


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, ending with the root: ""."""
    while True:
        path = path.rpartition("/")[0]
        yield path
        if not path.strip("/"):
            return


def nearest_folder(path: str, folders: Container[str]) -> str | None:
    """The innermost of some folders that holds a path."""
    return next((each for each in folders_above(path) if each in folders), None)


def distances_from(start: str, needs: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """How many dependencies away each file or folder is that can be reached from one."""
    found, order = {start: 0}, [start]
    for nearer in order:
        fresh = dict.fromkeys([each for each in needs(nearer) if each not in found])
        found |= dict.fromkeys(fresh, found[nearer] + 1)
        order += fresh
    return found


def within(folder: str, relative: str) -> str:
    """The folder that a relative path leads to; "" for the root."""
    path = normpath(join(folder, relative.replace("\\", "/")))
    return "" if path == "." else path
