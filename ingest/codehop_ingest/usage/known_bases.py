"""Tells which members a well-known library uses on the subclasses of its bases."""

from __future__ import annotations

import re
from collections import defaultdict

from codehop_ingest.expressions import Literal, last_name, walk
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Instance, Scope, Symbol, outermost_function
from codehop_ingest.usage.symbol_index import IndexEntry, SymbolIndex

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


class KnownBases:
    def __init__(self, index: SymbolIndex) -> None:
        self._resolver, self._conventions = index.resolver, index.conventions
        self._builder = index.builder
        self._table = NameTable(index.conventions.known_bases.items())
        self._names = DottedNames(index.resolver, {})
        self._anywhere = index.conventions.external_methods(index)
        self._used: dict[Scope, set[re.Pattern[str] | None]] = defaultdict(set)
        """For each base of a class or of its subclasses, what it uses; None if that is unknown."""
        for cls in index.classes if index.conventions.known_bases else ():
            lineage = [each for each in self._resolver.mro(cls) if not each.file.is_stub]
            used = {pattern for each in lineage for pattern in self._of_bases(each)}
            for each in lineage:  # A mixin shares its subclasses' fate.
                self._used[each] |= used

    def overrides_nothing(self, entry: IndexEntry) -> bool:
        """A decorator may register a member with the library, whatever its name."""
        used, name = self._used.get(entry.cls) if entry.cls else None, entry.symbol.name
        if not used or self._anywhere.fullmatch(name) or self._is_marked(entry.symbol):
            return False
        is_unused = all(each and not each.fullmatch(name) for each in used)
        return is_unused and not self._builder.has("declared", name)

    def _is_marked(self, symbol: Symbol) -> bool:
        plain = self._conventions.plain_decorators
        return not all(plain.fullmatch(last_name(each)) for each in symbol.decorators)

    def _of_bases(self, cls: Scope) -> list[re.Pattern[str] | None]:
        is_open = cls.facts.metaclass is not None or (cls.symbol and self._is_marked(cls.symbol))
        used: list[re.Pattern[str] | None] = [None] if is_open else []
        for base in self._resolver.bases(cls):
            if type(base) is not Instance or base.cls.file.is_stub:
                name = next(iter(self._names.of_values((base,))), "")
                if not self._conventions.plain_bases.fullmatch(name.rpartition(".")[2]):
                    used.append(self._table.first([name]))
        return used
