"""Spells the keys of a row at a match."""

from __future__ import annotations

from functools import cache
from itertools import islice, product
from pathlib import PurePosixPath

from codehop_ingest import expressions as e
from codehop_ingest.channels.matches import Match
from codehop_ingest.channels.spec import (
    Each,
    Emitter,
    FileName,
    First,
    Identity,
    Key,
    Message,
    Name,
    Part,
    Provided,
    Sends,
    Text,
    Type,
    Value,
    Variable,
    Without,
)
from codehop_ingest.channels.values import ValueReader
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, callables_in
from codehop_ingest.graph.searches import MOST
from codehop_ingest.resolve import (
    Class,
    External,
    File,
    Instance,
    Scope,
    Symbol,
    Values,
    bindings_in,
)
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
            case Identity(imported_only=True):
                return self._imported(self._values.types(match, part.of))
            case Identity():
                return self._identities(match, part.of)
            case Variable():
                return [id for it in self._values.places(match, part.of) for id in self._named(it)]
            case Message():
                return self._messages(match, part.of)
            case Without():
                given = self._values.places(match, part.argument)
                return [] if any(each.expression != e.NULL for each in given) else [part.text]
            case Provided():
                given = self._values.places(match, part.argument)
                holds = any(e.last_name(each.expression) == part.name for each in given)
                return self._spelled(match, part.part) if holds else []
            case Name():
                if part.of is None:
                    return [part.spelled(e.last_name(match.call))] if match.call else []
                values = self._values.types(match, part.of)
                return [part.spelled(it.name) for it in callables_in(values) + _classes_in(values)]
            case Type():
                return self._types(self._values.types(match, part.of), part)
            case Emitter():
                return self._emitters(match, part.of)
            case FileName():
                return [PurePosixPath(match.file.facts.path).stem]
            case First():
                return next(filter(any, (self._spelled(match, it) for it in part.parts)), [])
            case Each():
                return [text for each in part.parts for text in self._spelled(match, each)]

    def _types(self, values: Values, part: Type) -> list[str]:
        classes = _classes_in(values)
        if part.ancestors:
            classes = [each for cls in classes for each in self._own_ancestry(cls)]
        names = [cls.owner.id for cls in classes]
        if part.external:
            bases = (it for cls in classes if part.ancestors for it in self._resolver.bases(cls))
            names += self._library_types((*values, *bases))
        return names

    def _library_types(self, values: Values) -> list[str]:
        stubs = [
            it.cls for it in values if isinstance(it, Instance | Class) and it.cls.file.is_stub
        ]
        named = [self._names.of_symbol(cls.owner) for cls in stubs if not cls.is_root_class]
        return named + self._names.of_values(tuple(it for it in values if type(it) is External))

    def _messages(self, match: Match, value: Value) -> list[str]:
        values, places = self._values.types(match, value), self._values.places(match, value)
        if not _classes_in(values) and type(match.row) is Sends:
            origins = self._context.origins.of_all(places)
            made = [self._resolver.type_of(*origin) for origin in origins]
            if made and all(map(_classes_in, made)):
                values, places = (), origins
            values += tuple(atom for each in made if _classes_in(each) for atom in each)
        is_exact = type(match.row) is Sends and bool(places) and all(map(_is_new, places))
        return self._related(match, values, is_exact, external=True)

    def _emitters(self, match: Match, value: Value) -> list[str]:
        """An end whose object is known offers its class only to the ends whose object is not."""
        values = self._values.types(match, value)
        origins = self._context.origins.of_all(self._values.places(match, value))
        by_class = self._related(match, values, is_exact=False, external=False)
        if by_class and not (origins and all(type(it.expression) is e.Call for it in origins)):
            return [f"{side}:{key}" for side in ("from", "to") for key in by_class]
        side = "from" if type(match.row) is Sends else "to"
        return [f"{side}:{key}" for key in by_class] + self._identities(match, value)

    def _related(self, match: Match, values: Values, is_exact: bool, external: bool) -> list[str]:
        """Each end names its class in one role and all its ancestors in the other, so that two
        meet if one derives from the other, and sibling classes do not."""
        own, above = ("sub", "super") if type(match.row) is Sends else ("super", "sub")
        classes = [] if is_exact else self._types(values, Type((), False, external))
        ancestors = self._types(values, Type((), True, external))
        return [f"{own}:{each}" for each in classes] + [f"{above}:{each}" for each in ancestors]

    def _own_ancestry(self, cls: Scope) -> list[Scope]:
        return [each for each in self._resolver.mro(cls) if _is_own(each)]

    def _named(self, place: Place, through_local: bool = True) -> list[str]:
        """The ids of the variables that an expression names, or that a local one is a copy of."""
        file, expression = place
        while isinstance(expression, e.Element | e.Narrow):
            expression = e.parts_of(expression)[0]
        if not isinstance(expression, e.Name | e.Member):
            return []
        ids = []
        for slot in bindings_in(self._resolver.lookup(file, expression)):
            home, binding = slot.home.file, slot.binding
            if binding.definition >= 0 and not home.is_stub:
                ids.append(home.symbols[binding.definition].id)
            elif binding.value and through_local:
                ids += self._named(Place(home, binding.value), through_local=False)
        return ids

    def _identities(self, match: Match, value: Value) -> list[str]:
        places = self._values.places(match, value)
        if not places:
            return self._of_definitions(self._values.types(match, value))
        return [name for it in self._context.origins.leaves(places) for name in self._identity(it)]

    def _identity(self, origin: Place) -> list[str]:
        file, expression = origin
        if type(expression) is not e.Call:
            values = self._resolver.type_of(file, expression)
            # A field or a parameter that nothing is seen to fill has only its type's name.
            is_declared = isinstance(expression, e.Name | e.Member) and bindings_in(
                self._resolver.lookup(file, expression)
            )
            unfilled = self._named(origin) if is_declared else self._imported(values)
            return self._of_definitions(values) or unfilled
        if variable := self._variables(file).get(id(expression)):
            return [self._names.of_symbol(variable)]
        self._context.builder.depend_on_order_in(file)
        start = next((it.at for it in e.walk(expression.callee) if type(it) is e.Name), 0)
        return [f"{file.facts.path}:{expression.line}:{start}:{e.last_name(expression)}"]

    def _imported(self, values: Values) -> list[str]:
        """The names of those values that a library defines, as opposed to makes."""
        named = (it for it in values if type(it) is External and it.certain and "()" not in it.name)
        return self._names.of_values(tuple(named))

    def _of_definitions(self, values: Values) -> list[str]:
        return [self._names.of_symbol(each.symbol) for each in callables_in(values) if each.symbol]


def _classes_in(values: Values) -> list[Scope]:
    return [it.cls for it in values if isinstance(it, Instance | Class) and _is_own(it.cls)]


def _is_new(place: Place) -> bool:
    return type(place.expression) is e.Call and place.expression.kind is e.CallKind.NEW


def _is_own(cls: Scope) -> bool:
    return cls.symbol is not None and not cls.file.is_stub


def _variables_by_value(file: File) -> dict[int, Symbol]:
    """Each variable and field of a file, by the identity of an expression that it is given."""
    return {
        id(binding.value): file.symbols[binding.definition]
        for binding in file.facts.bindings
        if binding.definition >= 0
    }
