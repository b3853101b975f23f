"""Keeps the texts of the projects that a process searches often, with an index of their words.

The server's scan of the word lists is most of a search. Fetching and indexing them all costs as
much as ten or twenty such scans, so it is put off until one version has had that many.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple

from codehop_queries.db import source
from codehop_queries.db.view import View

SCANS_BEFORE_FETCHING = 10
MOST_BYTES = 32_000_000
"""Of compressed text, for all projects together. The index takes about twice as much again,
and the texts that were read last as much again."""
_NEEDLES_KEPT = 64
"""An agent asks several questions about one name, and each would scan the vocabulary."""


class ResidentFile(NamedTuple):
    packed: bytes
    local_names: str
    language: str | None
    is_test: bool
    generated: str | None


class ResidentTexts:
    """The stored texts of one version of a project, by the names of their parts."""

    def __init__(self, rows: Iterable[list[Any]]) -> None:
        self.files: dict[str, ResidentFile] = {}
        self.unlisted: list[str] = []
        """The files that an earlier release stored with no word list."""
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name, words, *rest in rows:
            self.files[name] = ResidentFile(*rest)
            if words is None:
                self.unlisted.append(name)
            for word in (words or "").split(" "):
                self._by_word[word].append(name)
        self._words_with = lru_cache(_NEEDLES_KEPT)(
            partial(_words_with, f" {' '.join(self._by_word)} ")
        )
        self.size = sum(len(each.packed) for each in self.files.values())
        self._unpacked: dict[str, str] = {}
        self._room = self.size

    def text_of(self, name: str) -> str:
        """Unpacking is half of a search, and most searches read the same few files."""
        if (text := self._unpacked.get(name)) is None:
            text = source.unpack_text(self.files[name].packed)
            if len(text) > self._room:
                self._unpacked, self._room = {}, self.size
            self._unpacked[name] = text
            self._room -= len(text)
        return text

    def holding(self, needles: Iterable[str]) -> set[str]:
        """The files whose word lists hold a needle: a word between spaces, or a part of one."""
        words = (word for needle in needles for word in self._words_with(needle))
        return set().union(*filter(None, map(self._by_word.get, words)))


def _words_with(vocabulary: str, needle: str) -> list[str]:
    if needle.startswith(" "):
        return [needle[1:-1]]
    words, end = [], 0
    while (at := vocabulary.find(needle, end)) >= 0:
        end = vocabulary.index(" ", at + 1)
        words.append(vocabulary[vocabulary.rindex(" ", 0, at) + 1 : end])
    return words


@dataclass
class _Project:
    version: object
    scans: int = 0
    texts: ResidentTexts | None = None


class Residents:
    """The projects that were searched through one connection, the latest last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._projects: dict[str, _Project] = {}

    @classmethod
    def of(cls, view: View) -> "Residents":
        residents: Residents = view.database.remembered.setdefault(cls, cls())
        return residents

    def texts(self, view: View) -> ResidentTexts | None:
        project = self._projects.get(view.name)
        return project.texts if project and project.version == _version(view) else None

    def texts_to_scan(self, view: View) -> ResidentTexts | None:
        """As `texts`, for a search that otherwise has the server scan the word lists."""
        with self._lock:
            project = self._projects.pop(view.name, None)
            if project is None or project.version != _version(view):
                project = _Project(_version(view))
            self._projects[view.name] = project
            project.scans += 1
            is_due = project.scans == SCANS_BEFORE_FETCHING + 1
        # If the project changes meanwhile, they are kept for a version that the guard rejects.
        if is_due and (rows := view.run("mentions/all_files", most=MOST_BYTES)[0]["files"]):
            project.texts = ResidentTexts(rows)
            self._make_room()
        return project.texts

    def _make_room(self) -> None:
        with self._lock:
            while sum(e.texts.size for e in self._projects.values() if e.texts) > MOST_BYTES:
                del self._projects[next(iter(self._projects))]


def _version(view: View) -> object:
    """Its links and its neighbours do not matter. After a restore, a generation may repeat."""
    return view.generation, view.project.indexed_at
