"""Infers untyped parameters from their arguments, and undeclared fields from what is stored.

Both are known only once calls are resolved, which needs them in turn. So one round records what is
passed, and the next reads it. Within a round nothing changes, so the order of its work is free.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any

from msgspec import Struct

from codehop_ingest.expressions import SPREAD, Call, Element, Expression, Literal, Name
from codehop_ingest.facts import Flag, Passing, ScopeKind, Store
from codehop_ingest.resolve.memo import ALIGNMENT
from codehop_ingest.resolve.part import Part, Phase
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.registry import OPEN
from codehop_ingest.resolve.signatures import NO_PARAMETER, declaring_scope, pair_arguments
from codehop_ingest.resolve.size_limits import cut
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Values,
    detached,
    union,
)
from codehop_ingest.tables import Posted, Rows, decode, encode

InferenceTarget = tuple[Scope, int | str]
"""A function and a parameter's position, or a class and a member's name."""
_MOST_RELATED = 4
_LEVELS = 2
"""Of type arguments. Without a limit, `f([x])` inside `f(x)` would change in every round."""
_NO_STORES: list[Store] = []


class _Source(Struct, eq=False):
    """An argument or a stored value, and the targets that it goes to."""

    file: File
    expression: Expression
    number: int
    targets: tuple[InferenceTarget, ...] = ()


class ArgumentInference(Part):
    """A file's `arrivals` are the atoms that it first sends to a target in some round. A target's
    `history` is what it is known to be from the end of each round on. Both are tables."""

    def __post_init__(self) -> None:
        self.rounds_ended = 0
        self.is_collecting = self._engine.phase is Phase.ROUNDS
        self._stored_names = Posted(self._engine.tables, "stored")
        """The names that may be stored under. A lookup of any other is final at once."""
        self._known: dict[InferenceTarget, Values] = {}
        self._sent: dict[File, dict[InferenceTarget, set[AtomicType]]] = defaultdict(dict)
        self._sources: dict[int, _Source] = {}
        self._pending: set[_Source] = set()
        self._setters: dict[Scope, list[Store]] = {}
        self._items: dict[int, Element] = {}
        """For each spread argument, an expression for its items."""

    def record_call(self, file: File, call: Call, function: Function) -> None:
        scope = function.scope
        is_open = self.is_collecting and scope.file.rules.dynamic and not scope.file.is_stub
        if not (call.arguments and is_open):
            return
        pairs = pair_arguments(function, call)
        declared = self._engine.signatures.general(scope)
        for position, argument in pairs:
            if position == NO_PARAMETER:
                continue
            if declared[position] == ANYTHING or self._engine.registry.is_bare(declared[position]):
                self._add((scope, position), file, argument)
        if SPREAD in call.labels:
            self._record_spread(file, call, scope)
        for store in self._stores_of(scope):
            self._record_setter(file, function, store, dict(pairs))

    def record_store(self, file: File, targets: Values, name: str, value: Expression) -> None:
        for atom in self._engine.generics.concrete(targets) if self.is_collecting else ():
            if (type(atom) is Instance or type(atom) is Class) and (
                not atom.cls.file.is_stub or self._engine.registry.is_marked(atom.cls, OPEN)
            ):
                self._add((atom.cls, name), file, value)

    def collect(self, stale: Iterable[Hashable]) -> dict[File, dict[InferenceTarget, Values]]:
        """Evaluate the sources that are new or `stale`, and return what each file newly sends."""
        engine, passed = self._engine, cache(_passed_on)
        fresh: dict[File, dict[InferenceTarget, Values]] = defaultdict(dict)
        sources, self._pending = self._pending, set()
        sources.update(each for each in stale if type(each) is _Source)
        for source in sorted(sources, key=attrgetter("number")):
            engine.memo.work_for(source)
            file = source.file
            atoms = passed(engine.generics.concrete(engine.types.of(file, source.expression)))
            for target in source.targets:
                sent = self._sent[file].setdefault(target, set())
                if not sent.issuperset(atoms):
                    new = [each for each in atoms if each not in sent]
                    fresh[file][target] = (*fresh[file].get(target, ()), *new)
                    sent.update(new)
        return fresh

    def history_rows(self, key: str) -> Rows:
        """What a target is at the end of this round, if that is new."""
        tables, serializer = self._engine.tables, self._engine.serializer
        spelled = arrived(tables.rows(f"arrivals {key}"), self.rounds_ended)
        atoms = sorted(set(serializer.values(spelled)), key=self._place_in_order)
        values = self._engine.sizes.bounded(union([self._merged(atoms), ANYTHING]))
        # A parameter may be anything as it is.
        before = self._history(key) or (() if key.rpartition("\0")[2][0] == "." else ANYTHING)
        is_new = spelled and values != before
        return {f"history {key}": encode(serializer.spelled(values))} if is_new else {}

    def end_round(self) -> list[InferenceTarget]:
        """Make the round's history readable. Returns the targets that were read and changed."""
        self.rounds_ended += 1
        now = {target: self._history(target_key(target)) for target in self._known}
        changed = [target for target, values in now.items() if values != self._known[target]]
        self._known = now
        return changed

    def end_rounds(self) -> None:
        self.is_collecting = False
        self._sources, self._pending, self._setters, self._sent = {}, set(), {}, {}

    def _history(self, key: str) -> Values:
        rows = self._engine.tables.rows(f"history {key}")
        ended = [value for task, value in rows.items() if round_of(task) < self.rounds_ended]
        return self._engine.serializer.values(decode(ended[-1], list[bytes])) if ended else ()

    def arguments(self, function: Scope, position: int) -> Values:
        """What is passed for a parameter. A caller that is not known may pass anything."""
        parameter = function.facts.parameters[position]
        default, name = parameter.default, function.file.facts.bindings[parameter.binding].name
        own = self._engine.types.of(function.file, default) if default else ()
        targets = [(each, position) for each in self._with_overridden(function)]
        function.file.reads.update([f"history {target_key(each)}" for each in targets])
        passed = map(self._values, targets)
        return union([own, *passed, self._engine.registry.by_convention(function, name), ANYTHING])

    def stored(self, classes: list[Scope], name: str) -> Values:
        """What is stored under a name on instances of some classes or of their ancestors."""
        if name not in self._stored_names:
            return ()
        mro = self._engine.hierarchy.mro
        return union([self._values((each, name)) for cls in classes for each in mro(cls)])

    def _with_overridden(self, function: Scope) -> list[Scope]:
        """A function and, if it is a method, those whose callers dispatch may bring to it."""
        engine, home = self._engine, declaring_scope(function)
        if home.kind is not ScopeKind.CLASS or function.flags & Flag.CONSTRUCTOR:
            return [function]
        ancestors = engine.hierarchy.mro(home)[1:]
        above = [it.declared for cls in ancestors for it in engine.members.own(cls, function.name)]
        return [function, *filter(None, above)]

    def _values(self, target: InferenceTarget) -> Values:
        self._engine.memo.depend_on(target)
        if target not in self._known:
            self._known[target] = self._history(target_key(target)) if self.rounds_ended else ()
        return self._known[target]

    def _place_in_order(self, atom: AtomicType) -> tuple[bool, bytes]:
        """Where not all atoms can be kept, those of non-test code come first."""
        is_test = (type(atom) is Instance or type(atom) is Class) and atom.cls.file.facts.is_test
        return is_test, self._engine.serializer.serialize(atom)

    def _merged(self, atoms: Sequence[AtomicType]) -> Values:
        """Atoms in which the containers of one shape are one, and many classes are generalized."""
        shapes: dict[object, list[Any]] = defaultdict(list)
        for atom in atoms:
            if type(atom) is Instance and atom.arguments:
                shapes[atom.cls, len(atom.arguments), len(atom.items or ())].append(atom)
            else:
                shapes[atom].append(atom)
        return self._generalized(
            [alike[0] if len(alike) == 1 else self._joined(alike) for alike in shapes.values()]
        )

    def _joined(self, alike: list[Instance]) -> Instance:
        def columns(rows: Iterable[tuple[Values, ...]]) -> tuple[Values, ...]:
            joined = (dict.fromkeys(chain(*column)) for column in zip(*rows, strict=True))
            return tuple([union([self._merged(list(each))]) for each in joined])

        items = columns(each.items or () for each in alike) or None
        return Instance(alike[0].cls, columns(each.arguments for each in alike), items=items)

    def _generalized(self, atoms: list[AtomicType]) -> Values:
        """Atoms in which many related classes are replaced by an ancestor that they share."""
        if len(atoms) <= _MOST_RELATED:
            return tuple(atoms)
        mro = self._engine.hierarchy.mro
        below: dict[Instance | Class, list[AtomicType]] = defaultdict(list)
        for atom in atoms:
            if type(atom) is Instance or type(atom) is Class:
                for ancestor in mro(atom.cls):
                    if not ancestor.file.is_stub:
                        below[type(atom)(ancestor)].append(atom)
        replaced: dict[AtomicType, AtomicType] = {}
        for general in sorted(below, key=lambda each: -len(mro(each.cls))):
            if len({replaced.get(atom, atom) for atom in below[general]}) > _MOST_RELATED:
                replaced |= dict.fromkeys(below[general], general)
        return tuple(dict.fromkeys([replaced.get(atom, atom) for atom in atoms]))

    def _add(self, target: InferenceTarget, file: File, value: Expression) -> None:
        source = self._sources.get(key := id(value) >> ALIGNMENT)
        if source is None:
            source = self._sources[key] = _Source(file, value, len(self._sources))
        if target not in source.targets:
            source.targets += (target,)
            self._pending.add(source)

    def _stores_of(self, function: Scope) -> list[Store]:
        if function not in self._setters:
            file = function.file
            self._setters |= dict.fromkeys(file.scopes, _NO_STORES) | setters_in(file)
        return self._setters[function]

    def _record_spread(self, file: File, call: Call, function: Scope) -> None:
        passing = [each.passing for each in function.facts.parameters]
        for label, argument in zip(call.labels, call.arguments, strict=False):
            if label == SPREAD and Passing.REST in passing:
                items = self._items.setdefault(id(argument), Element(argument, "iterate"))
                self._add((function, passing.index(Passing.REST)), file, items)

    def _record_setter(
        self, file: File, function: Function, store: Store, given: dict[int, Expression]
    ) -> None:
        """Record what a call such as `obj.set("name", value)` stores."""
        scope, types = function.scope, self._engine.types
        target, key, value = (
            given.get(position) if (position := _position(scope, part)) is not None else None
            for part in (store.target, store.key, store.value)
        )
        if type(key) is Literal and value is not None:
            targets = types.of(file, target) if target else types.of(scope.file, store.target)
            receiver = None if target else function.receiver
            targets = self._engine.generics.substitute(targets, {}, receiver)
            self.record_store(file, targets, key.text, value)


def target_key(target: InferenceTarget) -> str:
    scope, part = target
    return f"{scope.key}\0{'.' if isinstance(part, str) else '#'}{part}"


def round_of(task: str) -> int:
    """The name of a round's stage ends with its number."""
    return int(task[task.index(" ") - 1])


def arrived(rows: Mapping[str, bytes], last_round: int) -> set[bytes]:
    """The atoms that have reached a target by the end of a round."""
    values = {value for task, value in rows.items() if round_of(task) <= last_round}
    return {atom for value in values for atom in decode(value, list[bytes])}


def _passed_on(values: Values) -> Values:
    """The part of an argument's type that its parameter gets."""
    atoms = cut(detached(values), _LEVELS)
    return (*[atom for atom in atoms if type(atom) is not External or atom.certain], UNKNOWN)


def setters_in(file: File) -> dict[Scope, list[Store]]:
    """The functions that store under a name that their caller gives."""
    setters = defaultdict(list)
    for store in file.facts.stores:
        if _position(file.scopes[store.scope], store.key) is not None:
            setters[file.scopes[store.scope]].append(store)
    return setters


def _position(function: Scope, expression: Expression) -> int | None:
    """The position of the parameter that an expression names."""
    if type(expression) is not Name or function.kind is not ScopeKind.FUNCTION:
        return None
    bindings = function.file.facts.bindings
    names = [bindings[parameter.binding].name for parameter in function.facts.parameters]
    return names.index(expression.name) if expression.name in names else None
