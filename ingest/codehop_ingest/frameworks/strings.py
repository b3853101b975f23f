"""Constant evaluation of strings: the values that an expression, such as a path, may have."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice, product
from math import prod

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.origins import Origins, Place, is_sum, members_of
from codehop_ingest.frameworks.spec import VERBS
from codehop_ingest.graph.searches import MOST, Search
from codehop_queries.model.interface import UNKNOWN_PART

_LONGEST = 500
_FORMAT = re.compile(r"%(\(\w+\))?[sd]")


def is_string(value: e.Expression) -> bool:
    return isinstance(value, e.Literal | e.Unknown) and value.type.lower() in ("str", "string")


def is_true(value: e.Expression) -> bool:
    return type(value) is e.Literal and value.text.lower() == "true"


class Strings:
    def __init__(self, origins: Origins, most: int = MOST) -> None:
        self._origins, self._bounds, self._most = origins, origins.bounds, most
        self._texts = Search[str](self._bounds, most, str, unknown=[UNKNOWN_PART])
        self._choices = Search[list[str]](self._bounds, identity=tuple)

    def choices(self, places: list[Place], keywords: tuple[str, ...]) -> list[list[str]]:
        """Each thing that some arguments may be: one string, or all those of a list.

        An object literal stands for its member that one of the `keywords` names.
        """
        choices = []
        for origin in self._origins.of_all(places):
            if type(origin.expression) is e.Declared:
                key = id(origin.expression), keywords
                choices += self._choices.get(key, self._of_members, origin, keywords)
            elif isinstance(origin.expression, e.Collection | e.Row):
                choices.append(self.of(origin) or [""])
            else:
                choices += [[text] for text in self.of(origin)]
        return choices

    def methods(self, places: list[Place]) -> list[list[str]]:
        """As `choices`, for HTTP methods. An external constant is read by its name."""
        choices = []
        for origin in self._origins.of_all(places):
            items = self._origins.of_all(self._origins.items(origin)) or [origin]
            choices.append([verb for item in items for verb in self._verbs(item)])
        return choices

    def of(self, place: Place) -> list[str]:
        return self._texts.get(id(place.expression), self._read, place)

    def _read(self, place: Place) -> list[str]:
        """Each origin is evaluated once, however many values come from it."""
        return [
            text if len(text) <= _LONGEST else UNKNOWN_PART
            for each in self._origins.of(place)
            for text in self._texts.get(("spelled", id(each.expression)), self._evaluated, each)
        ]

    def _of_members(self, literal: Place, keywords: tuple[str, ...]) -> list[list[str]]:
        return self.choices(members_of(literal, keywords), keywords)

    def _combined(self, pieces: Sequence[list[str]]) -> list[tuple[str, ...]]:
        """The ways to take one text from each piece."""
        pieces = [each or [UNKNOWN_PART] for each in pieces]
        if prod(map(len, pieces)) > self._most:
            pieces = [list(dict.fromkeys(each)) for each in pieces]
        if prod(map(len, pieces)) > self._most:
            self._bounds.lose()
        return list(islice(product(*pieces), self._most))

    def _verbs(self, origin: Place) -> list[str]:
        if isinstance(origin.expression, e.Name | e.Member):
            verb = origin.expression.name.upper().removeprefix("METHOD")
            return [verb] if verb in VERBS else []
        return [text.upper() for text in self.of(origin) if text.isalpha()]

    def _evaluated(self, origin: Place) -> list[str]:
        expression = origin.expression
        if type(expression) is e.Literal:
            return [expression.text if expression.text or is_string(expression) else UNKNOWN_PART]
        if isinstance(expression, e.Collection | e.Row):
            return [text for item in self._origins.items(origin) for text in self.of(item)]
        if type(expression) is e.Member and expression.name == "value":
            return self.of(origin.at(expression.base))  # That of an enum's member.
        if pieces := _concatenated(expression):
            return self._joined(origin, pieces)
        parts = e.parts_of(expression)
        if type(expression) is e.Unknown and len(parts) == 1:
            return self.of(origin.at(parts[0]))
        if parts and (is_sum(expression) or is_string(expression)):
            if type(parts[0]) is e.Literal and _FORMAT.search(parts[0].text):
                return [_FORMAT.sub(UNKNOWN_PART, parts[0].text)]
            return self._joined(origin, parts)
        return [UNKNOWN_PART]

    def _joined(self, origin: Place, parts: Sequence[e.Expression]) -> list[str]:
        pieces = [self.of(origin.at(part)) for part in parts]
        return ["".join(each) for each in self._combined(pieces)]


def _concatenated(call: e.Expression) -> Sequence[e.Expression]:
    """The items in `[base, "/api"].concat()`."""
    if type(call) is not e.Call or call.arguments or type(method := call.callee) is not e.Member:
        return ()
    if method.name != "concat" or type(method.base) is not e.Collection:
        return ()
    items = method.base.contents[-1:]
    return items[0].options if items and type(items[0]) is e.Either else items
