"""Finds the code that names a file or a symbol in a string. Only files with its words are read."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codehop_queries.db.source import word_list
from codehop_queries.db.view import View
from codehop_queries.impact.widening.doubts import Place
from codehop_queries.mentions.files import Kind, StoredFile, files_holding
from codehop_queries.model.runtime import Runtimes

_REACH = 200
"""How many characters are read on each side of a name, since a line may be a whole program."""
_STARTS_NAME = re.compile(r"""["'`/\\:=}]$""")
_ENDS_STRING = re.compile(r"""["'`?#]""")
_ENDS_FOLDER = re.compile(r"""[/\\]*["'`]|[/\\]+[^"'`/\\]*[*{$%<]""")
_THEN_A_FILE = re.compile(r"""[/\\]*["'`]\s*[,/]\s*["'`][\w.-]+\.\w+["'`]""")
_ABOUT_PATHS = re.compile(r"(?i)/|path|dir|folder|glob|join|resolve|open|file|resource|walk|root")
_COMPUTED = re.compile(r"""(\*|\}|%[sdv]|["'`])$""")
_OF_ANY_KIND = frozenset({"app", "internal", "lib", "main", "pkg", "src", "test", "tests"})


class Hit(NamedTuple):
    """Where a text stands in a file, with what is around it on its line."""

    file: StoredFile
    line: int
    before: str
    after: str

    @property
    def is_directive(self) -> bool:
        """Whether it is in a comment that embeds files in the next line's variable."""
        marker = self.file.runtime.embed_directive if self.file.runtime else ""
        return bool(marker) and self.before.lstrip().startswith(marker)

    @property
    def is_comment(self) -> bool:
        runtime = self.file.runtime
        starts = (runtime.line_comment, "* ", "/*") if runtime else ()
        return self.before.lstrip().startswith(starts) and not self.is_directive

    @property
    def is_quoted_prose(self) -> bool:
        """Documentation puts names in backticks, which are quotes in only some languages."""
        quotes = self.file.runtime.long_quotes if self.file.runtime else ("`",)
        return self.after.startswith("`") and "`" not in quotes

    @property
    def place(self) -> Place:
        return self.file.path, self.line + self.is_directive


class Namers(NamedTuple):
    """The code that names a file, that which names a folder of it, and that which only may."""

    of_file: set[Place]
    of_folder: set[Place]
    perhaps: set[Place]


class Spellings:
    """It fetches each word's files once."""

    def __init__(self, view: View, runtimes: Runtimes) -> None:
        self._view, self._runtimes = view, runtimes
        self._files: dict[str, StoredFile] = {}
        self._holding: dict[str, list[StoredFile]] = {}
        self._hits: dict[str, list[Hit]] = {}

    def fetch(self, texts: Iterable[str]) -> None:
        """Prepare for some searches, with one statement."""
        words = set(map(_rarest_word, texts)) - self._holding.keys() - {""}
        self._holding |= {word: [] for word in words}
        needles = [f" {word} " for word in sorted(words)]
        for found in files_holding(self._view, self._runtimes, needles) if words else ():
            file = self._files.setdefault(found.path, found)
            for word in words.intersection(word_list(file.text.encode()).split()):
                self._holding[word].append(file)

    def hits(self, text: str) -> list[Hit]:
        """Where a text stands outside comments, and is no part of a longer word."""
        if text not in self._hits:
            self.fetch([text])
            files = self._holding.get(_rarest_word(text), ())
            found = (hit for file in files for hit in _hits_in(file, text))
            self._hits[text] = [e for e in found if not (e.is_comment or e.is_quoted_prose)]
        return self._hits[text]

    def namers(self, path: str) -> Namers:
        """A side file that names it, such as a list of fixtures, passes on its own namers."""
        folder, name = posixpath.split(path)
        stem, extension = posixpath.splitext(name)
        folders = [each for each in folder.split("/") if each and each not in _OF_ANY_KIND]
        self.fetch([name, stem, extension, *folders])
        sides = {each.file for each in self.hits(name) if each.file.language is None}
        lists = [posixpath.basename(each.path) for each in sides if each.kind is not Kind.DOCUMENT]
        self.fetch(lists)
        perhaps = [hit for each in (stem, *lists) for hit in self._as_name(each)]
        perhaps += [
            each
            for each in self.hits(extension)
            if posixpath.dirname(each.file.path) == folder and _COMPUTED.search(each.before)
        ]
        of_folder = (hit for each in folders for hit in self.hits(each) if _names_folder(hit))
        return Namers(_in_code(self._as_name(name)), _in_code(of_folder), _in_code(perhaps))

    def _as_name(self, name: str) -> Iterator[Hit]:
        for hit in self.hits(name):
            is_whole = _STARTS_NAME.search(hit.before) and _ENDS_STRING.match(hit.after)
            if is_whole or hit.is_directive:
                yield hit


def _names_folder(hit: Hit) -> bool:
    """`data/*.json` and `join(here, "data")` do. `data/other.json` and `reply["data"]` do not."""
    if hit.is_directive:
        return True
    is_whole = _STARTS_NAME.search(hit.before) and _ENDS_FOLDER.match(hit.after)
    is_path = _ABOUT_PATHS.search(hit.before + hit.after) and not hit.before[:-1].endswith("[")
    return bool(is_whole and is_path and not _THEN_A_FILE.match(hit.after))


def _in_code(hits: Iterable[Hit]) -> set[Place]:
    return {each.place for each in hits if each.file.language}


def _rarest_word(text: str) -> str:
    """The longest of its words that is not its extension, as word lists spell it."""
    stem = posixpath.splitext(text)[0]
    return max(word_list(stem.encode(errors="replace")).split(), key=len, default="")


def _hits_in(file: StoredFile, wanted: str) -> Iterator[Hit]:
    text, line, counted = file.text, 1, 0
    start = r"(?<!\w)" if wanted[0].isalnum() or wanted[0] == "_" else ""
    for match in re.finditer(rf"{start}{re.escape(wanted)}(?!\w)", text):
        at, end = match.span()
        line, counted = line + text.count("\n", counted, at), at
        before = text[max(at - _REACH, 0) : at].rpartition("\n")[2]
        yield Hit(file, line, before, text[end : end + _REACH].partition("\n")[0])
