"""Turns a path of names, such as `owner__email__in`, into references to each field on it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from codehop_ingest.fields.models import Model, Models
from codehop_ingest.fields.spec import Path
from codehop_ingest.resolve import Access, ResolvedEdge, Symbol, symbols_in

_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_MOST_WORDS = 12
"""Of a field's name, where several are run together."""


class Place(NamedTuple):
    """Where a use is reported."""

    user: Symbol
    line: int
    is_fixed: bool = False
    """What is being read stands elsewhere, as a constant does, so its own lines do not count."""

    def at(self, line: int) -> Place:
        return self if self.is_fixed or not line else Place(self.user, line)


class Paths:
    def __init__(self, models: Models) -> None:
        self._models = models
        self.edges: list[ResolvedEdge] = []

    def add_model(self, place: Place, model: Model, access: Access) -> None:
        if access and model.cls.symbol:
            self._add(place, model.cls.symbol, access)

    def add_text(self, place: Place, model: Model, text: str, access: Access) -> list[Model]:
        """As `add`, for a path as the model's library writes it."""
        first, *others = model.orm.separators
        for separator in others:
            text = text.replace(separator, first)
        return self.add(place, model, text.lstrip(model.orm.marks).split(first), access)

    def add_parsed(self, place: Place, model: Model, path: Path) -> None:
        for start in self._models.named(place.user.file, path.model, model):
            if not path.steps:
                self.add_model(place, start, path.access)
            steps = self._separated(start, path.steps) if path.is_joined else path.steps
            self.add(place, start, steps, path.access)

    def add(self, place: Place, model: Model, steps: Sequence[str], access: Access) -> list[Model]:
        """Refer to each field on a path. Returns the models that have the last one."""
        models = [model]
        for number, step in enumerate(steps, 1):
            is_last = number == len(steps)
            models = [each for each in models if self._models.fields(each, step)]
            for each in models:
                for field in symbols_in(tuple(self._models.fields(each, step))):
                    self._add(place, field, access if is_last else access and Access.READ)
            if not is_last:
                reached = (other for each in models for other in self._models.related(each, step))
                models = list(dict.fromkeys(reached))
        return models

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

    def _add(self, place: Place, target: Symbol, access: Access) -> None:
        if target is not place.user:
            edge = ResolvedEdge("REFERENCES", place.user, target, place.line, access=access)
            self.edges.append(edge)
