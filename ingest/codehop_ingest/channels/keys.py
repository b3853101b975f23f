"""Spells the keys of a row at a match."""

from __future__ import annotations

from functools import cache
from itertools import islice, product

from codehop_ingest import expressions as e
from codehop_ingest.channels.matches import Match
from codehop_ingest.channels.spec import (
    Each,
    Emitter,
    First,
    Identity,
    Key,
    Name,
    Part,
    Sends,
    Text,
    Type,
    Value,
)
from codehop_ingest.channels.values import ValueReader
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, callables_in
from codehop_ingest.graph.searches import MOST
from codehop_ingest.resolve import Class, External, File, Instance, Scope, Symbol, Values
from codehop_queries.model.interface import UNKNOWN_PART


class Keys:
    def __init__(self, context: FrameworkContext, values: ValueReader) -> None:
        self._context, self._values = context, values
        self._resolver, self._names = context.resolver, context.names
        self._variables = cache(_variables_by_value)

    def of(self, match: Match, key: Key) -> list[str]:
        """None if a part gives nothing. The parts after that one are not read."""
        parts = []
        for part in key:
            parts.append(sorted(set(filter(None, self._spelled(match, part)))))
            if not parts[-1]:
                return []
        keys = [" ".join(each) for each in islice(product(*parts), MOST + 1)]
        return self._context.builder.bounds.first(keys, identity=str)

    def _spelled(self, match: Match, part: Part) -> list[str]:
        match part:
            case str():
                return [part]
            case Text():
                places = self._values.places(match, part.of)
                texts = [text for place in places for text in self._context.strings.of(place)]
                return [part.spelled(text) for text in texts if UNKNOWN_PART not in text]
            case Identity():
                return self._identities(match, part.of)
            case Name():
                if part.of is None:
                    return [part.spelled(e.last_name(match.call))] if match.call else []
                values = self._values.types(match, part.of)
                return [part.spelled(it.name) for it in callables_in(values) + _classes_in(values)]
            case Type():
                return self._types(self._values.types(match, part.of), part)
            case Emitter():
                return self._emitters(match, part.of)
            case First():
                return next(filter(None, (self._spelled(match, it) for it in part.parts)), [])
            case Each():
                return [text for each in part.parts for text in self._spelled(match, each)]

    def _types(self, values: Values, part: Type) -> list[str]:
        classes = _classes_in(values)
        if part.ancestors:
            classes = [each for cls in classes for each in self._own_ancestry(cls)]
        names = [cls.owner.id for cls in classes]
        if part.external:
            outside = [each for each in values if type(each) is External]
            for cls in classes if part.ancestors else ():
                outside += [each for each in self._resolver.bases(cls) if type(each) is External]
            names += self._names.of_values(tuple(outside))
        return names

    def _emitters(self, match: Match, value: Value) -> list[str]:
        """Each end names its class in one role and all its ancestors in the other, so that the
        instances of two sibling classes do not meet."""
        own, above = ("sub", "super") if type(match.row) is Sends else ("super", "sub")
        classes = _classes_in(self._values.types(match, value))
        keys = [f"{own}:{cls.owner.id}" for cls in classes]
        keys += [f"{above}:{it.owner.id}" for cls in classes for it in self._own_ancestry(cls)]
        return keys or self._identities(match, value)

    def _own_ancestry(self, cls: Scope) -> list[Scope]:
        return [each for each in self._resolver.mro(cls) if _is_own(each)]

    def _identities(self, match: Match, value: Value) -> list[str]:
        places = self._values.places(match, value)
        if not places:
            return self._of_definitions(self._values.types(match, value))
        return [name for it in self._context.origins.of_all(places) for name in self._identity(it)]

    def _identity(self, origin: Place) -> list[str]:
        file, expression = origin
        values = self._resolver.type_of(file, expression)
        if type(expression) is not e.Call:
            named = [it for it in values if type(it) is External and "()" not in it.name]
            is_import = type(e.member_path(expression)[0]) in (e.Name, e.Imported)
            return self._of_definitions(values) or self._names.of_values(
                tuple(named if is_import else ())
            )
        if variable := self._variables(file).get(id(expression)):
            return [self._names.of_symbol(variable)]
        return [f"{file.facts.path}:{expression.line}:{e.last_name(expression)}"]

    def _of_definitions(self, values: Values) -> list[str]:
        return [self._names.of_symbol(each.symbol) for each in callables_in(values) if each.symbol]


def _classes_in(values: Values) -> list[Scope]:
    return [it.cls for it in values if isinstance(it, Instance | Class) and _is_own(it.cls)]


def _is_own(cls: Scope) -> bool:
    return cls.symbol is not None and not cls.file.is_stub


def _variables_by_value(file: File) -> dict[int, Symbol]:
    """Each variable and field of a file, by the identity of an expression that it is given."""
    return {
        id(binding.value): file.symbols[binding.definition]
        for binding in file.facts.bindings
        if binding.definition >= 0
    }
