"""How a value is spelled, which is all that is known of it where its type's code is absent."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.resolve import (
    Class,
    External,
    File,
    Instance,
    ResolvedBinding,
    Symbol,
    bindings_in,
)

_MOST_SPELLINGS = 20
_DEEPEST = 12


def spelling_of(symbol: Symbol) -> str:
    return f"{symbol.file.facts.path}::{symbol.path}"


class Spellings:
    """The dotted names that a value, its type or its maker is written with.

    One of the project's symbols is `PATH::NAME`, and a class is also `PATH::NAME<BASE`.
    """

    def __init__(self, context: FrameworkContext, naming_calls: tuple[str, ...]) -> None:
        self._resolver, self._naming_calls = context.resolver, naming_calls
        self._held = cache(self._of_binding)
        self._stores = cache(_stores_by_name)

    def of(self, place: Place, depth: int = 0) -> list[str]:
        """The depth is part of what is remembered, so no answer depends on what was asked first."""
        file, expression = place
        if depth > _DEEPEST:
            return []
        self._resolver.depend_on(file, expression)
        match expression:
            case e.Name() | e.Member():
                return list(dict.fromkeys(self._of_name(file, expression, depth)))[:_MOST_SPELLINGS]
            case e.Call(_, (first, *_)) if e.last_name(expression) in self._naming_calls:
                given = self.of(place.at(first), depth + 1)
                return [f"{e.last_name(expression)}({each})" for each in given]
            case e.Imported(specifier) | e.Literal(_, specifier):
                return [specifier]
            case e.Call() | e.Element() | e.Narrow():
                parts = e.parts_of(expression)[:1]
            case e.Apply() | e.Cast() | e.Either() | e.TypeOf() | e.Collection() | e.Row():
                parts = e.parts_of(expression)
            case _:
                return []
        return [each for part in parts for each in self.of(place.at(part), depth)]

    def _of_name(self, file: File, name: e.Name | e.Member, depth: int) -> Iterator[str]:
        found = self._resolver.lookup(file, name)
        own = [each for each in bindings_in(found) if not each.home.file.is_stub]
        for each in own[:_MOST_SPELLINGS]:
            yield from self._held(each.on(None), depth)
        if type(name) is e.Member and type(name.base) is e.Self:
            for value in self._stores(file).get((name.base.scope, name.name), ()):
                yield from self.of(Place(file, value), depth + 1)
        if bindings_in(found):
            return
        # What is not in the repository is known only by the way to it.
        if type(name) is e.Member:
            yield from (f"{it}.{name.name}" for it in self.of(Place(file, name.base), depth + 1))
        elif imports := [it for it in file.scopes[0].names.get(name.name, ()) if it.value]:
            for binding in imports:
                yield from self.of(Place(file, binding.value or e.UNKNOWN), depth + 1)
        else:
            yield name.name

    def _of_binding(self, resolved: ResolvedBinding, depth: int) -> list[str]:
        file, binding, scope = resolved.home.file, resolved.binding, resolved.declared
        names = [spelling_of(symbol)] if (symbol := file.symbol_of(binding)) else []
        written = [binding.annotation, binding.value]
        if scope and scope.kind is ScopeKind.CLASS:
            bases = [
                it for base in scope.facts.bases for it in self.of(Place(file, base), depth + 1)
            ]
            return names + [f"{name}<{base}" for name in names for base in bases]
        if scope:
            written = [scope.facts.returns or self._resolver.body_of(scope)]
        elif not any(written):  # A parameter is what it is given.
            for atom in self._resolver.concrete(self._resolver.values_of((resolved,))):
                if type(atom) is External:
                    names.append(atom.name.replace("()", ""))
                elif isinstance(atom, Instance | Class) and atom.cls.symbol:
                    names.append(spelling_of(atom.cls.symbol))
        return names + [
            it for each in written if each for it in self.of(Place(file, each), depth + 1)
        ]


def _stores_by_name(file: File) -> dict[tuple[int, str], list[e.Expression]]:
    """What a file's methods store in the fields of their receiver, by class scope and name."""
    values = defaultdict(list)
    for store in file.facts.stores:
        if type(store.target) is e.Self and type(store.key) is e.Literal:
            values[store.target.scope, store.key.text].append(store.value)
    return values
