"""Finds the paths in SQL and the languages like it, such as JPQL: in a statement, or in a part of
one such as `u.email = ?`. It follows only the clauses that name a model or give an alias.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from codehop_ingest.fields.spec import Path
from codehop_ingest.resolve import Access

_QUOTES = re.compile(r'["`[\]]')
_TOKEN = re.compile(
    r"'[^']*+'?|--.*+|[#$]\{[^}]*+\}?|[:@?$]\.*+\w*+|\d[\w.]*+|(?P<word>\w++(?:\.\w++)*+)|\S"
)
_KEYWORDS_TEXT = (
    "all and any as asc between by case cross delete desc distinct else empty end escape exists "
    "false fetch from full group having ilike in inner insert into is join left like limit member "
    "new not null nulls of offset on or order outer right select set some then true union update "
    "using values when where with"
)
_KEYWORDS = frozenset(_KEYWORDS_TEXT.split())
_SOURCES = ("from", "join", "update", "into")
_CLAUSES = (*_SOURCES, "select", "set", "where", "on", "with", "by", "having", "values")
_CHANGES = ("update", "delete", "insert")
_STARTS = (*_CHANGES, "select", "from", "with", "create")
_MOST_JOINED = 20
_DEFINITIONS = ("create", "alter")
_BEFORE_TABLE = ("if", "not", "exists", "only")
_BEFORE_COLUMN = (
    "(",
    ",",
    "add",
    "column",
    "exists",
    "drop",
    "rename",
    "modify",
    "change",
    "alter",
)


def paths_in_sql(text: str) -> Iterator[Path]:
    return _Statement(text).paths()


class _Statement:
    def __init__(self, text: str) -> None:
        text = _QUOTES.sub("", text)
        found = list(_TOKEN.finditer(text))
        starts = pairwise([0, *(each.start() for each in found)])
        self._lines = list(accumulate(text.count("\n", *each) for each in starts))
        self._tokens = [each[0] for each in found]
        self._is_name = [bool(it["word"]) and it[0].lower() not in _KEYWORDS for it in found]
        self._aliases: dict[str, Path] = {}
        self._roots: dict[str, None] = {}
        """The names of the models that it draws from."""
        self._is_nested = False

    def paths(self) -> Iterator[Path]:
        words = list(map(str.lower, self._tokens))
        is_definition = self._token(0) in _DEFINITIONS and "select" not in words
        self._is_nested = words.count("select") > (self._token(0) == "select")
        for place, path in self._defined() if is_definition else self._queried():
            yield path._replace(lines_before=self._lines[place])

    def _defined(self) -> Iterator[tuple[int, Path]]:
        """The tables and columns in a definition of a table or an index."""
        own = other = awaited = ""
        for place, token in enumerate(self._tokens):
            word, before = token.lower(), self._token(place - 1)
            if awaited and word not in _BEFORE_TABLE:
                table = token.rpartition(".")[2]
                has_columns = awaited == "references" and self._token(place + 1) == "("
                own, other, awaited = own or table, table * has_columns, ""
                yield place, Path((), Access.NONE, table)
            elif word == "references" or (word in ("table", "on") and not own):
                awaited = word
            elif word == ")":
                other = ""
            elif own and not awaited and before in _BEFORE_COLUMN and token.isidentifier():
                yield place, Path((token,), Access.NONE, other or own)

    def _queried(self) -> Iterator[tuple[int, Path]]:
        sources, uses = self._names()
        for place in sources:
            yield place, self._source(place)
        for place, access in uses:
            yield from ((place, each) for each in self._path(self._tokens[place], access))

    def _token(self, place: int) -> str:
        return self._tokens[place].lower() if 0 <= place < len(self._tokens) else ""

    def _names(self) -> tuple[list[int], list[tuple[int, Access]]]:
        """The places of the models and relations that it draws from, and of the other names."""
        sources, uses, clause = [], [], ""
        for place, is_name in enumerate(self._is_name):
            before, after = self._token(place - 1), self._token(place + 1)
            clause = self._token(place) if self._token(place) in _CLAUSES else clause
            follows_keyword = before in _SOURCES or before == "fetch"
            if follows_keyword and before == "from" and self._token(place - 3) == "(":
                clause = "select"  # As in `extract(year from born)`.
            if clause in _SOURCES and (follows_keyword or (before == "," and clause != "into")):
                # A model may have a keyword's name, as `Order` does.
                if is_name or (self._tokens[place].istitle() and self._token(place) != "fetch"):
                    sources.append(place)
            elif is_name and clause == "into":
                uses.append((place, Access.WRITE))
            elif not clause and self._token(0) in _DEFINITIONS:
                continue  # As the name of a view.
            elif is_name and clause not in _SOURCES and after != "(" and before != "as":
                is_set = clause == "set" and before in ("set", ",") and after == "="
                uses.append((place, Access.WRITE if is_set else Access.READ))
        return sources, uses

    def _source(self, place: int) -> Path:
        first, *steps = self._tokens[place].split(".")
        start = self._aliases.get(first.lower())
        if steps and start and len(start.steps) < _MOST_JOINED:
            path = Path((*start.steps, *steps), model=start.model)
        else:
            is_changed = self._token(0) in _CHANGES and not self._roots
            name = steps[-1] if steps else first
            path = Path((), Access.WRITE if is_changed else Access.READ, name)
            self._roots[name] = None
            self._aliases.setdefault(name.lower(), path)
        alias = place + 1 + (self._token(place + 1) == "as")
        if any(self._is_name[alias : alias + 1]):
            self._aliases[self._token(alias)] = path
        return path

    def _path(self, name: str, access: Access) -> Iterator[Path]:
        first, *steps = name.split(".")
        if start := self._aliases.get(first.lower()):
            if steps:
                yield Path((*start.steps, *steps), access, start.model)
        elif not self._roots or self._token(0) not in _STARTS:
            yield Path((first, *steps), access, is_qualified=bool(steps))
        elif access is Access.WRITE:
            yield Path((first, *steps), access, next(iter(self._roots)))
        elif len(self._roots) == 1 or not (self._is_nested or len(self._roots) > _MOST_JOINED):
            # A bare column is an error unless just one of the tables has it.
            yield from (Path((first, *steps), access, root) for root in self._roots)
