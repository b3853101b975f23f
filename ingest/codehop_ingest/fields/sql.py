"""Finds the paths in SQL and the languages like it, such as JPQL: in a statement, or in a part of
one such as `u.email = ?`. It follows only the clauses that name a model or give an alias.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from codehop_ingest.fields.spec import Path
from codehop_ingest.resolve import Access

_QUOTES = re.compile(r'["`]')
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


def paths_in_sql(text: str) -> Iterator[Path]:
    return _Statement(text).paths()


class _Statement:
    def __init__(self, text: str) -> None:
        found = list(_TOKEN.finditer(_QUOTES.sub("", text)))
        self._tokens = [each[0] for each in found]
        self._is_name = [bool(it["word"]) and it[0].lower() not in _KEYWORDS for it in found]
        self._aliases: dict[str, Path] = {}
        self._roots: list[Path] = []

    def paths(self) -> Iterator[Path]:
        sources, uses = self._names()
        for place in sources:
            yield self._source(place)
        for place, access in uses:
            yield from self._path(self._tokens[place], access)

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
            if clause in _SOURCES and (follows_keyword or before == ","):
                # A model may have a keyword's name, as `Order` does.
                if is_name or (self._tokens[place].istitle() and self._token(place) != "fetch"):
                    sources.append(place)
            elif is_name and clause == "into":
                uses.append((place, Access.WRITE))
            elif is_name and clause not in _SOURCES and after != "(" and before != "as":
                is_set = clause == "set" and before in ("set", ",") and after == "="
                uses.append((place, Access.WRITE if is_set else Access.READ))
        return sources, uses

    def _source(self, place: int) -> Path:
        first, *steps = self._tokens[place].split(".")
        if steps and (start := self._aliases.get(first.lower())):
            path = Path((*start.steps, *steps), model=start.model)
        else:
            is_changed = self._token(0) in _CHANGES and not self._roots
            name = steps[-1] if steps else first
            path = Path((), Access.WRITE if is_changed else Access.READ, name)
            self._roots.append(path)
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
        elif not self._roots or self._token(0) not in (*_CHANGES, "select", "from", "with"):
            yield Path((first, *steps), access, is_qualified=bool(steps))
        elif len(self._roots) == 1:
            yield Path((first, *steps), access, self._roots[0].model)
