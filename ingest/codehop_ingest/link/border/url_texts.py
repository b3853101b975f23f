"""The strings that a URL may be: constants, and what formatting and joining make of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice, product

from codehop_ingest import expressions as e
from codehop_ingest.link.frameworks.origins import Place, arguments
from codehop_ingest.link.frameworks.texts import UNKNOWN_PART, Texts

_MOST = 64
_PERCENT = re.compile(r"%(?:\(\w+\))?[-+#0-9.]*[sdvq]")
_BRACES = re.compile(r"\{(\w*)[^{}]*\}")
_UNCHANGED = frozenset({"rstrip", "strip", "toString", "String"})


class UrlTexts(Texts):
    def _spelled(self, origin: Place, depth: int) -> list[str]:
        expression = origin.expression
        if type(expression) is e.Call:
            return self._of_call(origin, expression, depth) or [UNKNOWN_PART]
        first, *rest = e.parts_of(expression) or (None,)
        is_remainder = type(expression) is e.Element and expression.protocol == "__mod__"
        if len(rest) == 1 and (is_remainder or _is_format(first)) and first is not None:
            given = self._origins.items(origin.at(rest[0])) or [origin.at(rest[0])]
            return self._filled(origin.at(first), given, depth)
        return super()._spelled(origin, depth)

    def _of_call(self, origin: Place, call: e.Call, depth: int) -> list[str]:
        callee, given = call.callee, [origin.at(each) for each in call.arguments]
        name = callee.name if isinstance(callee, e.Name | e.Member) else ""
        if name == "format" and type(callee) is e.Member:
            templates = self.of(origin.at(callee.base), depth)
            if templates != [UNKNOWN_PART]:
                return [t for each in templates for t in self._braced(each, origin, call, depth)]
        if name in ("Sprintf", "format") and given:
            return self._filled(given[0], given[1:], depth)
        if name in ("urljoin", "JoinPath", "URL") and given:
            parts = given[::-1] if name == "URL" else given
            pieces = self._combined([self.of(each, depth) for each in parts])
            return ["/".join(each) for each in pieces]
        if name in _UNCHANGED and type(callee) is e.Member:
            return self.of(origin.at(callee.base), depth)
        return [text for each in self._origins.results(origin) for text in self.of(each, depth)]

    def _filled(self, template: Place, given: list[Place], depth: int) -> list[str]:
        texts = []
        for text in self.of(template, depth):
            fixed = _PERCENT.split(text)
            values = [self.of(each, depth) for each in given] if "%(" not in text else []
            texts += self._woven(fixed, values)
        return texts

    def _braced(self, template: str, origin: Place, call: e.Call, depth: int) -> list[str]:
        pieces = _BRACES.split(template)
        wanted = [
            int(field) if field.isdecimal() else field or position
            for position, field in enumerate(pieces[1::2])
        ]
        places = [arguments(origin.unit, call, (each,)) for each in wanted]
        is_plain = UNKNOWN_PART not in template
        values = [self.of(each[0], depth) if each and is_plain else [] for each in places]
        return self._woven(pieces[::2], values)

    def _woven(self, fixed: list[str], values: list[list[str]]) -> list[str]:
        """Fixed pieces with a value between each two."""
        pieces = [[fixed[0]]]
        for position, text in enumerate(fixed[1:]):
            pieces += [values[position] if position < len(values) else [], [text]]
        return ["".join(each) for each in self._combined(pieces)]

    def _combined(self, pieces: Sequence[list[str]]) -> list[tuple[str, ...]]:
        return list(islice(product(*(each or [UNKNOWN_PART] for each in pieces)), _MOST))


def _is_format(expression: e.Expression | None) -> bool:
    return type(expression) is e.Literal and _PERCENT.search(expression.text) is not None
