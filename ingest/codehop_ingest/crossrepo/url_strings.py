"""The strings that a URL may be: constants, and what formatting and joining make of them.

A text has a hole for each parameter in it. A call's result gets that call's own arguments in its
holes, so nothing passes from one caller of a helper to another.
"""

from __future__ import annotations

import re

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.local_origins import HOLE, LocalOrigins
from codehop_ingest.frameworks.origins import Place, arguments, distinct, identity
from codehop_ingest.frameworks.spec import VERBS
from codehop_ingest.frameworks.strings import Strings
from codehop_ingest.resolve import Scope
from codehop_queries.model.interface import UNKNOWN_PART

MOST_READINGS = 20_000
"""How many times one request is read with some caller's arguments."""
_MOST = 100
_MOST_CALLEES = 16
"""A call that may run more functions is one through a registry, and spells no certain text."""
_LONGEST = 2000
_PERCENT = re.compile(r"%(?:\(\w+\))?[-+#0-9.]*[sdvq]")
_BRACES = re.compile(r"\{(\w*)[^{}]*\}")
_PLACEHOLDER = re.compile(r"\{\w+\}")
_REPLACING = frozenset({"replace", "replaceAll", "Replace"})
_UNCHANGED = frozenset({"rstrip", "strip", "toString", "String"})


class UrlStrings(Strings):
    def __init__(self, origins: LocalOrigins) -> None:
        super().__init__(origins, _MOST)
        self._local = origins

    def of_all(self, places: list[Place]) -> list[str]:
        texts = (text for each in places for text in self.of(each) or [UNKNOWN_PART])
        return list(dict.fromkeys(texts))

    def joined(self, pieces: list[list[str]], separator: str = "") -> list[str]:
        return [separator.join(each) for each in self._combined(pieces)]

    def completed(self, texts: list[str]) -> list[str]:
        """What some texts are along each chain of calls that leads to them, with no holes.

        All the holes of one function are filled by one call, and a recursion is not gone round.
        """
        pending = [(text, frozenset[Scope]()) for text in texts]
        done, seen, room = [], set(texts), MOST_READINGS
        while pending:
            text, chain = pending.pop()
            if not (hole := HOLE.search(text)):
                done.append(text)
                continue
            function = self._local.holes[hole[0]].function
            calls: list[Place | None] = []
            if room > 0 and function not in chain:
                calls += self._local.callers(function)
            chain |= {function}
            for call in calls or [None]:
                if room <= 0:
                    self._bounds.lose()
                    break
                filled = self.with_arguments(text, [function], call)
                room -= len(filled) or 1
                pending += [(each, chain) for each in filled if each not in seen]
                seen.update(filled)
        return done

    def as_made_by(self, texts: list[str], maker: Place) -> list[str]:
        """Texts from inside an object, with the arguments of the calls that made it."""
        return [
            made
            for text in texts
            for made in (
                self._texts.get((text, identity(maker)), self._as_made_by, text, maker)
                if HOLE.search(text)
                else [text]
            )
        ]

    def _as_made_by(self, text: str, maker: Place) -> list[str]:
        origins = distinct(self._local.of_all(self._local.results(maker)))
        inner = [made for each in origins for made in self.as_made_by([text], each)] or [text]
        return self._at_call(inner, maker)

    def _at_call(self, texts: list[str], call: Place) -> list[str]:
        functions = self._local.runs(call)
        return list(dict.fromkeys(
            filled
            for text in dict.fromkeys(texts)
            for filled in self.with_arguments(text, functions, call)
        ))  # fmt: skip

    def with_arguments(self, text: str, functions: list[Scope], call: Place | None) -> list[str]:
        """A text with the holes of some functions filled by a call, or else by the defaults."""
        holes, pieces, texts = self._local.holes, HOLE.split(text), []
        own = [each for each in dict.fromkeys(pieces[1::2]) if holes[each].function in functions]
        if not own:
            return [text] if len(text) <= _LONGEST else []
        at = call and identity(call)
        given = [self._texts.get(("given", each, at), self._given, each, call) for each in own]
        for choice in self._combined(given):
            values = dict(zip(own, choice, strict=True))
            texts.append("".join(map(values.get, pieces, pieces)))
        return [each for each in texts if len(each) <= _LONGEST]

    def _given(self, hole: str, call: Place | None) -> list[str]:
        return self.of_all(self._local.given(self._local.holes[hole], call))

    def _read(self, place: Place) -> list[str]:
        return list(dict.fromkeys(super()._read(place)))

    def _evaluated(self, origin: Place) -> list[str]:
        expression = origin.expression
        if made := self._local.made.get(identity(origin)):
            return self.as_made_by(self.of(made[0]), made[1])
        if isinstance(expression, e.Name | e.Member):
            verb = expression.name.removeprefix("Method")  # An external constant, by its name.
            is_verb = verb.upper() in VERBS and not verb.islower()
            return [verb.upper() if is_verb else UNKNOWN_PART]
        if type(expression) is e.Call:
            return self._of_call(origin, expression) or [UNKNOWN_PART]
        first, *rest = e.parts_of(expression) or (None,)
        is_remainder = type(expression) is e.Element and expression.protocol == "__mod__"
        if len(rest) == 1 and (is_remainder or _is_format(first)) and first is not None:
            given = self._origins.items(origin.at(rest[0])) or [origin.at(rest[0])]
            return self._filled(origin.at(first), given)
        return super()._evaluated(origin)

    def _of_call(self, origin: Place, call: e.Call) -> list[str]:
        callee, given = call.callee, [origin.at(each) for each in call.arguments]
        name = callee.name if isinstance(callee, e.Name | e.Member) else ""
        if name == "format" and type(callee) is e.Member:
            templates = self.of(origin.at(callee.base))
            if templates != [UNKNOWN_PART]:
                return [t for each in templates for t in self._braced(each, origin, call)]
        if name in ("Sprintf", "format") and given:
            return self._filled(given[0], given[1:])
        if name in ("urljoin", "JoinPath", "URL") and given:
            parts = given[::-1] if name == "URL" else given
            return self.joined([self.of(each) for each in parts], "/")
        if name in _UNCHANGED and type(callee) is e.Member:
            return self.of(origin.at(callee.base))
        if name in _REPLACING and type(callee) is e.Member:
            # Generated clients fill in a template such as `/pets/{id}` in this way.
            receiver = given[0] if len(given) > 2 else origin.at(callee.base)
            if templates := [each for each in self.of(receiver) if _PLACEHOLDER.search(each)]:
                return templates
        if len(functions := self._origins.functions(origin)) > _MOST_CALLEES:
            self._bounds.lose()
            return []
        texts = [text for each in self._origins.results_of(functions) for text in self.of(each)]
        if type(callee) is e.Member and any(map(HOLE.search, texts)):
            makers = distinct(self._origins.of(origin.at(callee.base)))
            texts = [text for each in makers for text in self.as_made_by(texts, each)] or texts
        return self._at_call(texts, origin)

    def _filled(self, template: Place, given: list[Place]) -> list[str]:
        texts = []
        for text in self.of(template):
            fixed = _PERCENT.split(text)
            values = [self.of(each) for each in given] if "%(" not in text else []
            texts += self._interleaved(fixed, values)
        return texts

    def _braced(self, template: str, origin: Place, call: e.Call) -> list[str]:
        pieces = _BRACES.split(template)
        wanted = [
            int(field) if field.isdecimal() else field or position
            for position, field in enumerate(pieces[1::2])
        ]
        places = [arguments(origin.file, call, (each,)) for each in wanted]
        is_plain = UNKNOWN_PART not in template
        values = [self.of(each[0]) if each and is_plain else [] for each in places]
        return self._interleaved(pieces[::2], values)

    def _interleaved(self, fixed: list[str], values: list[list[str]]) -> list[str]:
        """Fixed pieces with a value between each two."""
        pieces = [[fixed[0]]]
        for position, text in enumerate(fixed[1:]):
            pieces += [values[position] if position < len(values) else [], [text]]
        return self.joined(pieces)


def _is_format(expression: e.Expression | None) -> bool:
    return type(expression) is e.Literal and _PERCENT.search(expression.text) is not None
