"""The terms in which a test runner says how its tests are started."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class ChosenTest(NamedTuple):
    """`id` is what the runner's `test_id` gave."""

    file: str
    id: str


class Command(NamedTuple):
    """How to run one test. Tests whose commands differ only in `argument` are run together."""

    folder: str
    words: tuple[str, ...]
    """They run every test of the folder."""
    argument: str = ""
    """What picks the test. With none, all are run."""
    before: tuple[str, ...] = ()
    """The words that go before any arguments."""
    joined: tuple[str, str, str] | None = None
    """If the arguments make one word: its start, their separator and its end."""
    for_all: tuple[str, ...] = ()
    """The words that go in place of the arguments when all are run."""


class Settings:
    """The texts of a project's manifests and runners' settings, by path."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    def text(self, folder: str, name: str) -> str:
        return self.texts.get(posixpath.join(folder, name), "")

    def folders(self, path: str, names: Sequence[str]) -> Iterator[str]:
        """The folders above a path that hold a file with one of the names, nearest first."""
        while path:
            path = posixpath.dirname(path)
            if any(posixpath.join(path, name) in self.texts for name in names):
                yield path

    def nearest(self, path: str, *names: str) -> str:
        """The first of `folders`, or else the root."""
        return next(self.folders(path, names), "")


def below(folder: str, path: str) -> str:
    """A path from a folder above it, spelled so that no program takes it for an option."""
    rest = path.removeprefix(f"{folder}/") if folder else path
    return rest if rest[:1].isalnum() or rest.startswith("_") else f"./{rest}"
