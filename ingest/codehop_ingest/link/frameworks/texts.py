"""The strings that an expression may be, as far as constants tell."""

from __future__ import annotations

import re
from itertools import islice, product
from typing import Final

from codehop_ingest import expressions as e
from codehop_ingest.link.frameworks.declarations import VERBS
from codehop_ingest.link.frameworks.origins import Origins, Place, is_sum

UNKNOWN_PART: Final = "{?}"
_MOST = 64
_DEEPEST = 8
_LONGEST = 500
_FORMAT = re.compile(r"%(\(\w+\))?[sd]")


def is_string(expression: e.Expression) -> bool:
    return isinstance(expression, e.Literal | e.Unknown) and expression.type.lower() in (
        "str",
        "string",
    )


class Texts:
    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self._known: dict[int, list[str]] = {}

    def choices(self, places: list[Place], keywords: tuple[object, ...] = ()) -> list[list[str]]:
        """Each thing that some arguments may be: one string, or all those of a list.

        An object literal stands for its member that one of the `keywords` names.
        """
        choices = []
        for origin in self._origins.of_all(places):
            if type(origin.expression) is e.Declared:
                names = origin.unit.bodies[origin.expression.scope].names
                values = [b.value for key in names if key in keywords for b in names[key]]
                choices += self.choices([origin.at(value) for value in values if value])
            elif isinstance(origin.expression, e.Collection | e.Row):
                choices.append(self.of(origin) or [""])
            else:
                choices += [[text] for text in self.of(origin)]
        return choices

    def methods(self, places: list[Place]) -> list[list[str]]:
        """As `choices`, for HTTP methods. An outside constant is read by its name."""
        choices = []
        for origin in self._origins.of_all(places):
            items = self._origins.of_all(self._origins.items(origin)) or [origin]
            choices.append([verb for item in items for verb in self._verbs(item)])
        return choices

    def of(self, place: Place, depth: int = 0) -> list[str]:
        key = id(place.expression)
        if key not in self._known:
            self._known[key] = [UNKNOWN_PART]
            if depth <= _DEEPEST:
                origins = self._origins.of(place)
                texts = [text for each in origins for text in self._spelled(each, depth + 1)]
                self._known[key] = texts[:_MOST]
        return self._known[key]

    def _verbs(self, origin: Place) -> list[str]:
        if isinstance(origin.expression, e.Name | e.Member):
            verb = origin.expression.name.upper().removeprefix("METHOD")
            return [verb] if verb in VERBS else []
        return [text.upper() for text in self.of(origin) if text.isalpha()]

    def _spelled(self, origin: Place, depth: int) -> list[str]:
        expression = origin.expression
        if type(expression) is e.Literal:
            return [expression.text if expression.text or is_string(expression) else UNKNOWN_PART]
        if isinstance(expression, e.Collection | e.Row):
            return [text for item in self._origins.items(origin) for text in self.of(item, depth)]
        parts = e.parts_of(expression)
        if type(expression) is e.Unknown and len(parts) == 1:
            return self.of(origin.at(parts[0]), depth)
        if parts and (is_sum(expression) or is_string(expression)):
            if type(parts[0]) is e.Literal and _FORMAT.search(parts[0].text):
                return [_FORMAT.sub(UNKNOWN_PART, parts[0].text)]
            pieces = [self.of(origin.at(part), depth) or [UNKNOWN_PART] for part in parts]
            joined = ["".join(each) for each in islice(product(*pieces), _MOST)]
            return [text if len(text) <= _LONGEST else UNKNOWN_PART for text in joined]
        return [UNKNOWN_PART]
