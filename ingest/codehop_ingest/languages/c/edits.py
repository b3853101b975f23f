"""The edits that make C and C++ parse without a preprocessor, and the code that they remove."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from codehop_ingest.languages.c.testing import MacroFunction
from codehop_ingest.languages.c.tokens import Token


class Fragment(NamedTuple):
    """Tokens removed before parsing. What looks like a call in them is one only if it `runs`."""

    tokens: Sequence[Token]
    runs: bool


class Macro(NamedTuple):
    name: Token
    parameters: list[str] | None
    """None for a macro that takes no arguments and no brackets."""
    body: list[Token]
    directive: Token


class SourceEdits:
    """A file's text with its pending edits. Every token keeps its line, but not its offset."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.includes: list[tuple[str, int]] = []
        """Each specifier, with its quotes or angle brackets, and its line."""
        self.macros: list[Macro] = []
        self.fragments: list[Fragment] = []
        self.macro_functions: dict[str, MacroFunction] = {}
        """By the made-up name of the function that stands in the text for each."""
        self.exporting_lines: set[int] = set()
        """Where a macro or an attribute has said that a symbol is for other programs."""
        self.run_by_loader: list[Token] = []
        """The names of the functions that an attribute gives to the loader or the linker."""
        self.unread_lines: list[int] = []
        """Where code starts that was taken out for its syntax errors."""
        self._edits: list[tuple[int, int, str]] = []
        self._sorted = 0

    def replace(self, first: Token, last: Token, text: str = "") -> None:
        line_ends = "\n" * self.source.count("\n", first.start, last.end)
        self._edits.append((first.start, last.end, f" {text}{line_ends}"))

    def append(self, token: Token, text: str) -> None:
        self._edits.append((token.end, token.end, text))

    def take_out(self, tokens: Sequence[Token], text: str = "", *, runs: bool = False) -> None:
        """Hide tokens from the parser, and keep them for the names in them."""
        if tokens:
            self.replace(tokens[0], tokens[-1], text)
            self.fragments.append(Fragment(tokens, runs))

    def edited(self, start: int = 0, end: int | None = None) -> bytes:
        """Some of the text, with its edits. One that lies inside another is passed over."""
        if self._sorted < len(self._edits):
            self._edits.sort(key=lambda edit: (edit[0], edit[0] < edit[1], -edit[1]))
            self._sorted = len(self._edits)
        pieces, done, end = list[str](), start, len(self.source) if end is None else end
        first, last = (
            bisect_left(self._edits, each, key=itemgetter(0)) for each in (start, end + 1)
        )
        for begins, ends, text in self._edits[first:last]:
            if begins >= done and (begins < end or begins == ends):
                pieces += (self.source[done:begins], text)
                done = ends
        return "".join([*pieces, self.source[done:end]]).encode(errors="replace")
