"""Turns a path of names, such as `owner__email__in`, into references to each field on it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from codehop_ingest.expressions import UNKNOWN, Expression
from codehop_ingest.fields.models import Model, Models, is_table_of
from codehop_ingest.fields.spec import Path
from codehop_ingest.graph.builder import FieldFlow
from codehop_ingest.resolve import Access, ResolvedEdge, Symbol, symbols_in

_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_CODE = ("File", "Function", "Method")
_MOST_JOINS = 6
_READING, _WRITING = (Access.READ, Access.BOTH), (Access.WRITE, Access.BOTH)
_MOST_WORDS = 12
"""Of a field's name, where several are run together."""


class Place(NamedTuple):
    """Where a use is reported."""

    user: Symbol
    line: int
    is_fixed: bool = False
    """What is being read stands elsewhere, as a constant does, so its own lines do not count."""
    is_borrowed: bool = False
    """The user only holds what a query elsewhere takes, so no value flows here."""

    def at(self, line: int) -> Place:
        return (
            self if self.is_fixed or not line else Place(self.user, line, False, self.is_borrowed)
        )


class FieldUses(NamedTuple):
    edges: list[ResolvedEdge]
    flows: list[FieldFlow]


class Paths:
    def __init__(self, models: Models, uses: FieldUses) -> None:
        self._models, self._uses = models, uses
        self._aliases: dict[tuple[Symbol, str], list[Model | str]] = defaultdict(list)
        self._symbols = cache(lambda model, name: symbols_in(tuple(models.fields(model, name))))
        self._qualified: list[tuple[Place, Model, Path]] = []

    def add_model(self, place: Place, model: Model, access: Access) -> None:
        if access and model.cls.symbol:
            self._add(place, model.cls.symbol, access)

    def add_text(
        self, place: Place, model: Model, text: str, access: Access, value: Expression | None = None
    ) -> list[Model]:
        """As `add`, for a path as the model's library writes it."""
        first, *others = model.orm.separators
        if text.startswith(model.orm.prefixes):
            text = text.partition(first)[2]
        for separator in others:
            text = text.replace(separator, first)
        return self.add(place, model, text.lstrip(model.orm.marks).split(first), access, value)

    def add_parsed(self, place: Place, model: Model, path: Path) -> None:
        if path.is_qualified:
            self._qualified.append((place, model, path))
            return
        if path.table:
            starts = self._models.of_table(place.user.file, path.table, model.orm)
        else:
            starts = self._models.named(place.user.file, path.model, model)
            starts = starts or self._models.of_table(place.user.file, path.model, model.orm)
        for start in starts:
            if not path.steps:
                self.add_model(place, start, path.access)
            steps = self._separated(start, path.steps) if path.is_joined else path.steps
            self._add_column(place, start, steps, path.access)

    def _add_column(self, place: Place, model: Model, steps: Sequence[str], access: Access) -> None:
        if len(steps) == 1 and model.cls.symbol:
            steps = [self._models.field_of(model, steps[0])]
        self.add(place, model, steps, access)

    def add_alias(self, user: Symbol, alias: str, target: Model | str) -> None:
        """Note a function's name for a model, or for a path that starts with another alias."""
        self._aliases[user, alias].append(target)

    def finish(self) -> None:
        """Add the qualified paths, now that all aliases are known."""
        for place, model, path in self._qualified:
            first, *rest = path.steps
            starts = self._aliased(place.user, first, model, _MOST_JOINS)
            for start in starts:
                self._add_column(place, start, rest, path.access)
            if not starts:
                self.add(place, model, path.steps, path.access)

    def _aliased(self, user: Symbol, alias: str, own: Model, depth: int) -> list[Model]:
        """An alias that the function does not give may still be the name of the query's table."""
        targets = self._aliases.get((user, alias), ()) if depth else ()
        found = [own] if not targets and is_table_of(alias, own) else []
        for target in dict.fromkeys(targets):
            if isinstance(target, str):
                first, _, field = target.partition(".")
                holders = self._aliased(user, first, own, depth - 1) if first != alias else []
                found += [other for each in holders for other in self._models.related(each, field)]
            else:
                found.append(target)
        return list(dict.fromkeys(found))

    def add(
        self,
        place: Place,
        model: Model,
        steps: Sequence[str],
        access: Access,
        value: Expression | None = None,
    ) -> list[Model]:
        """Refer to each field on a path, and return the models that have the last one. `value` is
        what a write gives it."""
        models = [model]
        for number, step in enumerate(steps, 1):
            if number > 1:
                reached = (self._models.related(each, steps[number - 2]) for each in models)
                models = list(dict.fromkeys(chain.from_iterable(reached)))
            done = access if number == len(steps) else access and Access.READ
            models = [each for each in models if self._step(place, each, step, done, value)]
            if not models:
                break
        return models

    def _step(
        self, place: Place, model: Model, name: str, access: Access, value: Expression | None
    ) -> bool:
        """Refer to what one step means, and say whether it means anything."""
        if not (found := self._symbols(model, name)):
            # Another model's relation, followed backwards.
            others = self._models.related(model, name)
            for other in others:
                self.add_model(place, other, access and Access.READ)
                if relation := self._models.only_relation(other, model):
                    self._add(place, relation, access and Access.READ)
            return bool(others)
        user = place.user
        for field in found:
            is_added = self._add(place, field, access)
            if (
                is_added
                and _label(field) == "Variable"
                and _label(user) in _CODE
                and not place.is_borrowed
            ):
                if access in _READING:
                    self._uses.flows.append(FieldFlow(user, field, place.line))
                if access in _WRITING and value is not None:
                    given = UNKNOWN if place.is_fixed else value
                    self._uses.flows.append(FieldFlow(user, field, place.line, given))
        return True

    def _separated(self, model: Model, steps: Sequence[str]) -> list[str]:
        """The fields in capitalized words. The longest name that the model has comes first."""
        words, found, start = [word for step in steps for word in _HUMP.split(step)], [], 0
        while start < len(words):
            for end in range(min(len(words), start + _MOST_WORDS), start, -1):
                joined = "".join(words[start:end])
                spellings = joined[:1].lower() + joined[1:], joined
                if name := next(
                    (each for each in spellings if self._models.fields(model, each)), ""
                ):
                    break
            else:
                break
            found.append(name)
            if not (related := self._models.related(model, name)):
                break
            model, start = related[0], end
        return found

    def _add(self, place: Place, target: Symbol, access: Access) -> bool:
        """Non-test code does not depend on the models that its tests pass to it."""
        user = place.user
        if target is user or target.file.is_stub or (target.is_test and not user.is_test):
            return False
        self._uses.edges.append(ResolvedEdge("REFERENCES", user, target, place.line, access=access))
        return True


def _label(symbol: Symbol) -> str:
    return symbol.definition.label if symbol.definition else "File"
