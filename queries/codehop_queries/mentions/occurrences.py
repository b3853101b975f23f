"""Finds where a file spells a name, and tells code from strings and comments around each place.

Only the lines that hold the name are read, so a large file costs little more than a search.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from codehop_queries.mentions.files import StoredFile
from codehop_queries.mentions.subject import Spelling, Subject
from codehop_queries.model.runtime import RuntimeModel

_REACH = 300
"""How many characters are read on each side of a name, since a line may be a whole program."""
_WORD_END = re.compile(rf"\w{{0,{_REACH}}}")


class Context(Enum):
    CODE = auto()
    STRING = auto()
    COMMENT = auto()


class Occurrence(NamedTuple):
    """A word at `start` in a file's text. `before` and `after` are the rest of its line."""

    line: int
    start: int
    word: str
    spelling: Spelling
    before: str
    after: str
    context: Context


def occurrences(
    file: StoredFile, subject: Subject, but: Container[int], taken: Container[tuple[str, int, str]]
) -> Iterator[Occurrence]:
    """In order, `but` for those on some lines, and for the only one on a line that is `taken`."""
    text, line, counted, end = file.text, 1, 0, 0
    strings = _LongStrings(text, file.runtime.long_quotes if file.runtime else ())
    by_line = defaultdict(list)
    for at, stem in sorted(_hits(text, subject)):
        line, counted = line + text.count("\n", counted, at), at
        if line not in but:
            by_line[line].append((at, stem))
    for line, at, stem in (
        (number, *hit)
        for number, hits in by_line.items()
        if len(hits) > 1 or (file.path, number, hits[0][1]) not in taken
        for hit in hits
    ):
        if at < end:
            continue
        before = text[max(at - _REACH, 0) : at].rpartition("\n")[2]
        start = at - _word_length(before[::-1], 0)
        end = at + len(stem) + _word_length(text, at + len(stem))
        if spelling := subject.spelling(word := text[start:end]):
            before = before[: len(before) - (at - start)]
            after = text[end : end + _REACH].partition("\n")[0]
            context = Context.CODE
            if file.runtime:
                context = Context.STRING if strings.hold(start) else _context(before, file.runtime)
            yield Occurrence(line, start, word, spelling, before, after, context)


def _hits(text: str, subject: Subject) -> Iterator[tuple[int, str]]:
    """Where each stem starts, unless what stands beside it makes it part of another word."""
    for stem in subject.stems:
        at, size = -1, len(stem)
        while (at := text.find(stem, at + 1)) >= 0:
            before, after = text[at - 1 : at], text[at + size : at + size + 1]
            if subject.is_field:
                is_part = after.islower() or (before.isalpha() and stem[0].islower())
            else:
                is_part = before.isalnum() or after.isalnum() or "_" in (before, after)
            if not is_part:
                yield at, stem


def _word_length(text: str, start: int) -> int:
    match = _WORD_END.match(text, start)
    return match.end() - start if match else 0


class _LongStrings:
    """Says whether places, given in order, lie in a string that may span lines."""

    def __init__(self, text: str, quotes: tuple[str, ...]) -> None:
        self._text, self._counts, self._counted = text, dict.fromkeys(quotes, 0), 0

    def hold(self, at: int) -> bool:
        for quote in self._counts:
            self._counts[quote] += self._text.count(quote, self._counted, at)
        self._counted = at
        return any(count % 2 for count in self._counts.values())


def _context(before: str, runtime: RuntimeModel) -> Context:
    if runtime.line_comment == "//" and before.lstrip().startswith("* "):
        return Context.COMMENT
    code = _closed_code(runtime.line_comment).match(before)
    rest = before[code.end() :] if code else before
    return Context.CODE if not rest else Context.STRING if rest[0] in "\"'" else Context.COMMENT


@cache
def _closed_code(line_comment: str) -> re.Pattern[str]:
    """Matches up to a comment or a string that is still open."""
    comment = re.escape(line_comment)
    return re.compile(
        rf"""(?:[^"'#/]++|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|/\*.*?\*/|(?!{comment}|/\*)[#/])*+"""
    )
