"""What the dialects share: the facts so far, the open blocks, and a cursor over a tag's tokens."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import Parameter, ScopeKind, Unreadable
from codehop_ingest.languages.builder import LONGEST_NAME, FactsBuilder
from codehop_ingest.languages.template.vocabulary import ENGINE
from codehop_queries.model.schema import TEMPLATE

Arguments = list[tuple[str, e.Expression]]
"""Each with its keyword, if it has one."""

BUILT_IN = e.Literal("str")
"""An object of the engine's own, whose members are none of the project's."""

_DEEPEST = 500
_MOST_PROBLEMS = 5
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.){0,2000}+"|'(?:[^'\\]|\\.){0,2000}+'|`[^`]{0,2000}+`)"""
    r"|(?P<number>\d++)|(?P<name>[^\W\d]\w*+)|(?P<sign>[=!<>:]=|\?[.:]|\*\*|//|&&|\|\||\S)"
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int


class Tokens:
    """Those of a part of the text. Past the last one, there is always an empty one."""

    def __init__(self, text: str, start: int, end: int) -> None:
        found = _TOKEN.finditer(text, start, end)
        self._all = [Token(each.lastgroup or "", each[0], each.start()) for each in found]
        self._end, self._at = Token("", "", end), 0

    def __bool__(self) -> bool:
        return self._at < len(self._all)

    def peek(self, ahead: int = 0) -> Token:
        place = self._at + ahead
        return self._all[place] if 0 <= place < len(self._all) else self._end

    def take(self) -> Token:
        self._at += 1
        return self.peek(-1)

    def skip(self, *texts: str) -> bool:
        """Take the next token, if it is one of these."""
        is_there = self.peek().text in texts
        self._at += is_there
        return is_there

    def is_attached(self) -> bool:
        """Whether no space stands before the next token."""
        last = self.peek(-1)
        return last.start + len(last.text) == self.peek().start


class Lowering:
    def __init__(self, path: str, source: bytes, text: str) -> None:
        self.text, self.out = text, FactsBuilder(path, TEMPLATE, source)
        self._line_starts = [0, *(each.end() for each in re.finditer("\n", text))]
        self.blocks: list[tuple[str, int, int]] = []
        """Each open block's word and position, and the scope around it."""

    def line(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def problem(self, what: str, position: int) -> None:
        if len(problems := self.out.facts.problems) < _MOST_PROBLEMS:
            problems.append(f"syntax error at line {self.line(position)}: {what}")

    def open(self, word: str, position: int, kind: ScopeKind | None = ScopeKind.BLOCK) -> None:
        """Begin a block, which with no `kind` is no scope."""
        if len(self.blocks) == _DEEPEST:
            raise Unreadable("nested too deeply")
        self.blocks.append((word, position, self.out.scope))
        if kind is not None:
            self.out.scope = self.out.new_scope(kind)

    def open_function(self, word: str, position: int, name: str, parameters: Iterable[str]) -> None:
        self.open(word, position, ScopeKind.FUNCTION)
        out = self.out
        out.bind(name, e.Declared(out.scope), scope=0, space=e.METHOD)
        out.facts.scopes[out.scope].parameters = tuple(Parameter(out.bind(p)) for p in parameters)

    def close(self) -> None:
        self.out.scope = self.blocks.pop()[2]

    def close_all(self) -> None:
        """At the end of a text in which every block needs its own end."""
        for word, position, _ in self.blocks:
            self.problem(f"`{word}` is never ended", position)

    def name(self, text: str, position: int) -> e.Name:
        return e.Name(text[:LONGEST_NAME], self.out.scope, position, self.line(position))

    def member(self, base: e.Expression, text: str, position: int) -> e.Member:
        return e.Member(base, text[:LONGEST_NAME], self.line(position))

    def call(self, callee: e.Expression | str, arguments: Arguments, position: int) -> e.Call:
        """A callee that is given by its name is a tag, a filter or a word of the `vocabulary`."""
        line = self.line(position)
        if isinstance(callee, str):
            callee = e.Name(callee[:LONGEST_NAME], self.out.scope, position, line, ENGINE)
        labels = tuple(label for label, _ in arguments)
        values = tuple(value for _, value in arguments)
        return e.Call(callee, values, line, labels if any(labels) else ())


def string(text: str) -> e.Literal:
    return e.Literal("str", text[:LONGEST_NAME])


def positional(*values: e.Expression) -> Arguments:
    return [(e.POSITIONAL, value) for value in values]


def beside(value: e.Expression, others: Sequence[e.Expression]) -> e.Expression:
    """A value, with other expressions that are only evaluated."""
    return e.Either((value, e.Unknown(tuple(others), "bool"))) if others else value
