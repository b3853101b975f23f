"""Tells which members a well-known library uses on the subclasses of its bases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from codehop_ingest.expressions import Literal, last_name, walk
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable, last_part
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Instance, Scope, Symbol, outermost_function
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.file_symbols import FileSymbols

_SEPARATOR = re.compile(r"__|[.-]")


def post_declared_names(builder: GraphBuilder, file: File) -> None:
    """What a library may be told to read from an object, as by a serializer's fields: the
    variables of classes, and the words of strings that lie in no function."""
    for cls in file.scopes_of(ScopeKind.CLASS):
        if not outermost_function(cls.owner):
            builder.post(
                "declared", [k for k, it in cls.names.items() if not file.declared_by(it[0])]
            )
    for scope, root in roots_of(file.facts):
        if not outermost_function(file.scopes[scope].owner):
            texts = (each.text for each in walk(root) if type(each) is Literal)
            builder.post("declared", [word for text in texts for word in _SEPARATOR.split(text)])


def is_marked(conventions: Conventions, symbol: Symbol) -> bool:
    plain = conventions.plain_decorators
    return not all(plain.fullmatch(last_name(each)) for each in symbol.decorators)


def used_by_bases(symbols: FileSymbols, lineage: list[Scope]) -> list[str | None]:
    """For each external base of some classes, the pattern of what it uses; None if unknown."""
    known = lineage if symbols.conventions.known_bases else ()
    return list(dict.fromkeys(each for cls in known for each in _used_by_bases(symbols, cls)))


def _used_by_bases(symbols: FileSymbols, cls: Scope) -> Iterator[str | None]:
    conventions = symbols.conventions
    if cls.facts.metaclass is not None or (cls.symbol and is_marked(conventions, cls.symbol)):
        yield None
    for base in symbols.resolver.bases(cls):
        if type(base) is not Instance or base.cls.file.is_stub:
            name = next(iter(DottedNames(symbols.resolver, {}).of_values((base,))), "")
            if not conventions.plain_bases.fullmatch(last_part(name)):
                yield _patterns(tuple(conventions.known_bases.items())).first([name])


@cache
def _patterns(bases: tuple[tuple[str, re.Pattern[str]], ...]) -> NameTable[str]:
    return NameTable((name, each.pattern) for name, each in bases)
