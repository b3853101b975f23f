"""Keeps the texts of the projects that a process searches often, with an index of their words.

The server's scan of the word lists is most of a search. Fetching and indexing them all costs as
much as ten or twenty such scans, so it is put off until one version has had that many.
After an edit, only the files that differ are fetched again.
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
_MOST_REFETCHED = 200
_NEEDLES_KEPT = 64
"""An agent asks several questions about one name, and each would scan the vocabulary."""


class ResidentFile(NamedTuple):
    digest: str
    packed: bytes
    local_names: str
    language: str | None
    is_test: bool
    generated: str | None


class ResidentTexts:
    """The stored texts of one version of a project, by the names of their parts."""

    def __init__(
        self,
        rows: Iterable[list[Any]],
        old: "ResidentTexts | None" = None,
        gone: Iterable[str] = (),
    ) -> None:
        """The rows are added to an `old` version's files, which stays as it is for its readers."""
        self.files: dict[str, ResidentFile] = dict(old.files) if old else {}
        self.unlisted: set[str] = set(old.unlisted) if old else set()
        """The files that an earlier release stored with no word list."""
        self._by_word: dict[str, list[str]] = dict(old._by_word) if old else {}
        for name in gone:
            self.unlisted.discard(name)
            text = source.unpack(self.files.pop(name).packed)
            for word in set(source.word_list(text).split(" ")):
                self._by_word[word] = [it for it in self._by_word.get(word, ()) if it != name]
        added = defaultdict(list)
        for name, words, *rest in rows:
            self.files[name] = ResidentFile(*rest)
            if words is None:
                self.unlisted.add(name)
            for word in (words or "").split(" "):
                added[word].append(name)
        self._by_word |= {word: self._by_word.get(word, []) + own for word, own in added.items()}
        self._words_with = lru_cache(_NEEDLES_KEPT)(
            partial(_words_with, f" {' '.join(self._by_word)} ")
        )
        self.size = sum(len(each.packed) for each in self.files.values())
        self._unpacked: dict[str, str] = {}
        self._room = self.size

    def refreshed(self, view: View) -> "ResidentTexts | None":
        """Those of another version of the project, unless many differ."""
        (row,) = view.run("mentions/digests")
        now = set(zip(row["names"], row["digests"], strict=True))
        before = {(name, file.digest) for name, file in self.files.items()}
        if len(names := [name for name, _ in now - before]) > _MOST_REFETCHED:
            return None
        rows = _rows(view, names) if names else []
        gone = (name for name, _ in before - now)
        return ResidentTexts(rows, self, gone) if len(rows) == len(names) else None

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


def _rows(view: View, names: list[str] | None = None) -> list[list[Any]]:
    rows: list[list[Any]] = view.run("mentions/all_files", names=names, most=MOST_BYTES)[0]["files"]
    return rows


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
            project, old = self._projects.pop(view.name, None), None
            if project is None or project.version != _version(view):
                project, old = _Project(_version(view)), project and project.texts
            self._projects[view.name] = project
            project.scans += 1
            is_due = project.scans == SCANS_BEFORE_FETCHING + 1
        # If the project changes meanwhile, they are kept for a version that the guard rejects.
        if old:
            project.texts = old.refreshed(view)
            self._make_room()
        elif is_due and not project.texts and (rows := _rows(view)):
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
