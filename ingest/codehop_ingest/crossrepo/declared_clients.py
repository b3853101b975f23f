"""Finds the requests that the annotated methods of interfaces stand for, as with Feign."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.spec import DeclaredClient
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable
from codehop_ingest.frameworks.origins import Origins, Place, arguments
from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.frameworks.strings import Strings
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Scope, Symbol
from codehop_queries.model.interface import UNKNOWN_PART, Request

Entry = TypeVar("Entry")

_VERB_FIRST = re.compile(r"(?:([A-Z]+) +)?([^?#]*)")
_SETTING = re.compile(r"\$\{[^{}]*\}")
_HOST = re.compile(r"[\w.-]+")


def declared_requests(
    builder: GraphBuilder, file: File, clients: Sequence[DeclaredClient]
) -> Iterator[Request]:
    reader = _Reader(builder)
    for cls in file.scopes_of(ScopeKind.CLASS) if clients else ():
        if cls.symbol and cls.flags & Flag.INTERFACE:
            for client in clients:
                yield from reader.requests(cls, client)


class _Reader:
    def __init__(self, builder: GraphBuilder) -> None:
        self._builder = builder
        self._strings = Strings(Origins(builder))

    def requests(self, cls: Scope, client: DeclaredClient) -> Iterator[Request]:
        marks = [place for place, _ in self._marked(cls.owner, dict.fromkeys(client.mark, True))]
        if client.mark and not marks:
            return
        hosts = [text for mark in marks for text in self._texts(mark, client.host)]
        base = f"//{hosts[0]}" if hosts and _HOST.fullmatch(hosts[0]) else UNKNOWN_PART
        resolver = self._builder.resolver
        lineage = [each for each in resolver.mro(cls) if not each.file.is_stub]
        for ancestor in lineage:
            for place, wanted in self._marked(ancestor.owner, client.prefixes):
                base = "/".join([base, *self._texts(place, wanted)[:1]])
        for _, method in (each for ancestor in lineage for each in resolver.methods(ancestor)):
            symbol = method.owner
            for place, sender in self._marked(symbol, client.methods):
                verbs = self._strings.methods(arguments(*place, sender.methods))
                verb = next((each for listed in verbs for each in listed), sender.method)
                for text in self._texts(place, sender.url) or [""]:
                    own, path = next(
                        _VERB_FIRST.finditer(text.replace(UNKNOWN_PART, "{}"))
                    ).groups()
                    url = path if "://" in path else f"{base}/{path}"
                    yield Request(symbol.id, getattr(place.expression, "line", 0), own or verb, url)

    def _marked(self, symbol: Symbol, table: Mapping[str, Entry]) -> Iterator[tuple[Place, Entry]]:
        """A symbol's annotations that are in a table."""
        entries = NameTable(table.items() if symbol.decorators else ())
        for decorator in symbol.decorators:
            names = self._names.of(symbol.file, e.head_of(decorator))
            if (entry := entries.first(names)) is not None:
                yield Place(symbol.file, decorator), entry

    def _texts(self, annotation: Place, wanted: Argument) -> list[str]:
        given = arguments(*annotation, wanted)
        return [_SETTING.sub(UNKNOWN_PART, text) for it in given for text in self._strings.of(it)]

    @cached_property
    def _names(self) -> DottedNames:
        return DottedNames(self._builder.resolver, {})
