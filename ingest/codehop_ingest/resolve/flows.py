"""Types that nothing declares: arguments that reach a parameter, and members stored from outside.

Both are known only once calls are resolved, which needs them in turn. So one round records them,
and the next reads them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from codehop_ingest.expressions import SPREAD, Call, Element, Expression, Literal, Member, Name
from codehop_ingest.facts import Passing, ScopeKind, Store, Trait
from codehop_ingest.resolve.program import Body, Unit
from codehop_ingest.resolve.signatures import NOWHERE, home_of, paired
from codehop_ingest.resolve.values import (
    ANYTHING,
    Atom,
    Class,
    External,
    Function,
    Instance,
    Values,
    detached,
    union,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver

_Sources = dict[Hashable, dict[int, tuple[Unit, Expression]]]
_CROWD = 4
_MOST_SOURCES = 200
"""How many of the arguments that reach one parameter are looked at."""


class Flows:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._known: _Sources = defaultdict(dict)
        self._fresh: _Sources = defaultdict(dict)
        self._setters: dict[Body, list[Store]] = defaultdict(list)
        """The functions that store under a name that their caller gives."""
        self._stored_names: set[str] = set()
        self._items: dict[int, Element] = {}
        """For each spread argument, an expression for its items."""

    def prepare(self, units: Iterable[Unit], calls: Iterable[Call]) -> None:
        """Find the names that may be stored under, so that a lookup of any other can be settled."""
        for unit in units:
            for store in unit.facts.stores:
                body = unit.bodies[store.scope]
                if type(store.key) is Literal:
                    self._stored_names.add(store.key.text)
                elif _position(body, store.key) is not None:
                    self._setters[body].append(store)
        setters = {body.name for body in self._setters}
        for call in calls:
            if isinstance(call.callee, Name | Member) and call.callee.name in setters:
                self._stored_names.update(a.text for a in call.arguments if type(a) is Literal)

    def record_call(self, unit: Unit, call: Call, function: Function) -> None:
        body = function.body
        if not call.arguments or body.unit.is_stub or not body.unit.rules.dynamic:
            return
        pairs = list(paired(function, call))
        declared = self._resolver.signatures.declared(Function(body))
        for position, argument in pairs:
            if position != NOWHERE and declared[position] == ANYTHING:
                self._add((body, position), unit, argument)
        gatherers = [
            place
            for place, each in enumerate(body.scope.parameters)
            if each.passing is Passing.REST
        ]
        for label, argument in zip(call.labels, call.arguments, strict=False):
            if label == SPREAD and gatherers:
                items = self._items.setdefault(id(argument), Element(argument, "iterate"))
                self._add((body, gatherers[0]), unit, items)
        for store in self._setters.get(body, ()):
            self._record_setter(unit, function, store, dict(pairs))

    def record_store(self, unit: Unit, targets: Values, name: str, value: Expression) -> None:
        for atom in self._resolver.generics.concrete(targets):
            if isinstance(atom, Instance | Class) and not atom.cls.unit.is_stub:
                self._add((atom.cls, name), unit, value)

    def next_round(self) -> list[Hashable]:
        """Make what was recorded readable, and give the subjects that it is news about."""
        fresh, self._fresh = self._fresh, defaultdict(dict)
        for key, sources in fresh.items():
            self._known[key].update(sources)
        return [(key, "sources") for key in fresh]

    def arguments(self, function: Body, position: int) -> Values:
        """What is passed for a parameter. A caller that is not known may pass anything."""
        default = function.scope.parameters[position].default
        own = self._resolver.types.of(function.unit, default) if default else ()
        passed = [self._values((each, position)) for each in self._with_overridden(function)]
        return union([own, *passed, ANYTHING])

    def stored(self, classes: list[Body], name: str) -> Values:
        """What is stored under a name on instances of some classes or of their ancestors."""
        if name not in self._stored_names:
            return ()
        lineage = self._resolver.hierarchy.lineage
        return union([self._values((each, name)) for cls in classes for each in lineage(cls)])

    def _with_overridden(self, function: Body) -> list[Body]:
        """A function and, if it is a method, those whose callers dispatch may bring to it."""
        resolver, home = self._resolver, home_of(function)
        if home.kind is not ScopeKind.CLASS or function.traits & Trait.CONSTRUCTOR:
            return [function]
        slots = [
            slot
            for ancestor in resolver.hierarchy.lineage(home)[1:]
            for slot in resolver.members.own(ancestor, function.name)
        ]
        return [function, *filter(None, [s.home.unit.declared_by(s.binding) for s in slots])]

    def _values(self, key: Hashable) -> Values:
        if key not in self._known:
            self._resolver.memo.rely_on((key, "sources"))
            return ()
        return self._resolver.memo.get((key, "flow"), self._evaluated, key)

    def _evaluated(self, key: Hashable) -> Values:
        resolver = self._resolver
        resolver.memo.rely_on((key, "sources"))
        # What the product's own code passes says more than what its tests do.
        sources = sorted(self._known[key].values(), key=lambda source: source[0].facts.is_test)
        values = [resolver.types.of(unit, value) for unit, value in sources[:_MOST_SOURCES]]
        concrete = (atom for each in values for atom in detached(resolver.generics.concrete(each)))
        telling = [a for a in dict.fromkeys(concrete) if type(a) is not External or a.certain]
        return union([self._generalized(telling), ANYTHING])

    def _generalized(self, atoms: list[Atom]) -> Values:
        """Atoms in which a crowd of related classes is replaced by an ancestor that they share."""
        if len(atoms) <= _CROWD:
            return tuple(atoms)
        lineage = self._resolver.hierarchy.lineage
        below: dict[Instance | Class, list[Atom]] = defaultdict(list)
        for atom in atoms:
            if isinstance(atom, Instance | Class):
                for ancestor in lineage(atom.cls):
                    if not ancestor.unit.is_stub:
                        below[type(atom)(ancestor)].append(atom)
        replaced: dict[Atom, Atom] = {}
        for general in sorted(below, key=lambda each: -len(lineage(each.cls))):
            if len({replaced.get(atom, atom) for atom in below[general]}) > _CROWD:
                replaced |= dict.fromkeys(below[general], general)
        return tuple(dict.fromkeys([replaced.get(atom, atom) for atom in atoms]))

    def _add(self, key: Hashable, unit: Unit, value: Expression) -> None:
        if id(value) not in self._known.get(key, ()):
            self._fresh[key][id(value)] = unit, value

    def _record_setter(
        self, unit: Unit, function: Function, store: Store, given: dict[int, Expression]
    ) -> None:
        """Record what a call such as `obj.set("name", value)` stores."""
        body, types = function.body, self._resolver.types
        target, key, value = (
            given.get(position) if (position := _position(body, part)) is not None else None
            for part in (store.target, store.key, store.value)
        )
        if type(key) is Literal and value is not None:
            targets = types.of(unit, target) if target else types.of(body.unit, store.target)
            targets = self._resolver.generics.filled(
                targets, {}, None if target else function.receiver
            )
            self.record_store(unit, targets, key.text, value)


def _position(function: Body, expression: Expression) -> int | None:
    """The position of the parameter that an expression names."""
    if type(expression) is not Name or function.kind is not ScopeKind.FUNCTION:
        return None
    bindings = function.unit.facts.bindings
    names = [bindings[parameter.binding].name for parameter in function.scope.parameters]
    return names.index(expression.name) if expression.name in names else None
