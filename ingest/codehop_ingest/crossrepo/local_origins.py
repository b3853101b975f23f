"""Traces a value within one function, leaving a hole for each parameter for callers to fill."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding
from codehop_ingest.frameworks.origins import (
    Origins,
    Place,
    arguments,
    distinct,
    given_for,
    identity,
    is_sum,
    members_of,
)
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Class, Scope

HOLE: Final = re.compile("(\ud800[0-9]+\ud801)")
"""Stands in a text for what a parameter holds. No decoded source has a lone surrogate."""
_LONGEST_PATH = 4

Selector = Place | tuple[str, ...]
"""An expression that reads a member or an item, or the names of an option that may be absent."""


class Hole(NamedTuple):
    """A parameter, or the part of it that some selectors lead to."""

    function: Scope
    position: int
    selectors: tuple[Selector, ...] = ()


class LocalOrigins(Origins):
    """The origin of a parameter is a string literal whose text is a `HOLE`. That of a member of
    what a call made is a substitute, for which `made` has the member's own origin and the call."""

    def __init__(self, builder: GraphBuilder) -> None:
        super().__init__(builder)
        self.holes: dict[str, Hole] = {}
        self.made: dict[int, tuple[Place, Place]] = {}
        self._substitutes: dict[tuple[int, int], Place] = {}
        self._literals: dict[object, Place] = {}
        anywhere = builder.files or builder.resolver.programs[0].stubs.values()
        self._absent = Place(next(iter(anywhere)), e.Literal("str"))

    def given(self, hole: Hole, call: Place | None) -> list[Place]:
        """What a call gives for a hole. With no call, that is the parameter's default."""
        places = given_for(hole.function, hole.position, call)
        for selector in hole.selectors:
            places = self.selected(places, selector)
        return places

    def selected(self, places: Iterable[Place], selector: Selector) -> list[Place]:
        """A part of some values. An option that none of them has is the empty string."""
        origins = distinct(self.of_all(places))
        found = distinct(each for origin in origins for each in self._part(origin, selector))
        if not isinstance(selector, Place):
            return found or [self._absent]
        return found if origins else self._by_type(selector)

    def runs(self, call: Place) -> list[Scope]:
        """The project's functions and constructors that a call runs."""
        targets = self.targets(call)
        return [f.scope for each in targets for f in each.functions if not f.scope.file.is_stub]

    def hole_at(self, origin: Place) -> Hole | None:
        literal = origin.expression
        return self.holes.get(literal.text) if type(literal) is e.Literal else None

    def _passed(self, function: Scope, position: int) -> list[Place]:
        return [self._literal(Hole(function, position))]

    def _traced(self, place: Place) -> list[Place]:
        expression = place.expression
        if not isinstance(expression, e.Member | e.Element | e.Apply) or is_sum(expression):
            return super()._traced(place)
        bases = self.of(place.at(expression.base))
        is_made = type(expression) is e.Member and any(
            type(it.expression) is e.Call for it in bases
        )
        if is_made or any(map(self.hole_at, bases)):
            return self.of_all(self.selected(bases, place)) or [place]
        return super()._traced(place)

    def _part(self, origin: Place, selector: Selector) -> list[Place]:
        hole = self.hole_at(origin)
        if hole and len(hole.selectors) < _LONGEST_PATH:
            return [self._literal(hole._replace(selectors=(*hole.selectors, selector)))]
        if not isinstance(selector, Place):
            return self._members(origin, selector)
        read = selector.expression
        if type(read) is not e.Member:
            return self._elements(origin, read.position if type(read) is e.Element else None)
        if type(origin.expression) is e.Declared:
            return self._members(origin, (read.name,))
        if given := self._fields_given(origin, read.name):
            return given
        found = self._by_type(selector)
        return [self._as_made(each, origin) for each in found] if self.runs(origin) else found

    def _fields_given(self, origin: Place, name: str) -> list[Place]:
        """What a construction without a constructor gives for a field, by its name."""
        targets = self.targets(origin)
        is_plain = any(type(each.callee) is Class and not each.constructors for each in targets)
        return arguments(*origin, (name,)) if is_plain else []

    def _written(self, cls: Scope, field: Binding) -> list[Place]:
        """What a test stores in an object is no URL that non-test code requests."""
        written = super()._written(cls, field)
        return [each for each in written if cls.file.facts.is_test or not each.file.facts.is_test]

    def _by_type(self, read: Place) -> list[Place]:
        """What a member may be on any object of its type."""
        if type(read.expression) is not e.Member:
            return []
        return self.of_found(self._resolver.lookup(read.file, read.expression))

    def _as_made(self, member: Place, maker: Place) -> Place:
        if type(member.expression) is e.Declared or identity(member) in self.made:
            return member
        key = identity(member), identity(maker)
        if key not in self._substitutes:
            self._substitutes[key] = member.at(e.Unknown())
            self.made[identity(self._substitutes[key])] = member, maker
        return self._substitutes[key]

    def _members(self, origin: Place, names: tuple[str, ...]) -> list[Place]:
        """An object literal's own members, or else those of the objects that it spreads."""
        if type(origin.expression) is not e.Declared:
            return []
        return members_of(origin, names) or self._search.get(
            (id(origin.expression), names), self._spread, origin, origin.expression, names
        )

    def _spread(self, origin: Place, literal: e.Declared, names: tuple[str, ...]) -> list[Place]:
        spread = self.of_all(map(origin.at, origin.file.scopes[literal.scope].facts.delegates))
        return distinct(each for source in spread for each in self._part(source, names))

    def _literal(self, hole: Hole) -> Place:
        path = [id(each.expression) if isinstance(each, Place) else each for each in hole.selectors]
        key = hole.function, hole.position, *path
        if key not in self._literals:
            text = f"\ud800{len(self.holes)}\ud801"
            self.holes[text] = hole
            self._literals[key] = Place(hole.function.file, e.Literal("str", text))
        return self._literals[key]
