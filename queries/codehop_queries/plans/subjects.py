"""Tests whether a node is about a subject, such as "payment".

Every word must occur, in some form, in its name, routes, calls or docs. So a subject finds a set,
and not a ranking that always has a best entry.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from codehop_queries.plans.effects import effect_of
from codehop_queries.plans.nodes import NodeRow
from codehop_queries.plans.topics import Term, stems, terms

_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n\s*\n")
_DENIAL = re.compile(r"\b(?:not|no|never|without|nothing|unlike|instead of)\b[^,;:]*", re.I)


class WordMatch(NamedTuple):
    """A weak match counts only where there is no other."""

    score: float
    why: str
    is_weak: bool = False


class Subject:
    """Words to match. `or` divides alternatives."""

    def __init__(self, text: str) -> None:
        self._choices = [found for part in text.split(" or ") if (found := terms(part))]
        self.effect = effect_of(text)

    def spellings(self) -> list[list[str]]:
        """What a match's text must hold: one of each list. It only narrows the candidates."""
        lists = [[t.spellings for t in choice if t.word.isascii()] for choice in self._choices]
        if len(lists) == 1 and not self.effect:
            return lists[0]
        calls = self.effect.spellings if self.effect else []
        firsts = [each for choice in lists if choice for each in choice[0]]
        return [[*firsts, *calls]] if lists and all(lists) else []

    def among(
        self, nodes: Sequence[NodeRow], callees: Mapping[str, Sequence[NodeRow]]
    ) -> dict[str, WordMatch]:
        """The matches by key. `callees` are what a node calls, where that should count."""
        found: dict[str, WordMatch] = {}
        for choice in self._choices:
            matches = {
                node.key: match
                for node in nodes
                if (match := self._match(choice, node, callees.get(node.key, ())))
            }
            strong = {key: match for key, match in matches.items() if not match.is_weak}
            found = (strong or matches) | found
        return found

    def first_matching(self, callees: Sequence[NodeRow]) -> list[NodeRow]:
        """Of some callees in order, the only ones by which their caller could match."""
        fitting = ((c for c in callees if _has_all(each, stems(c.name))) for each in self._choices)
        return [first for found in fitting for first in islice(found, 1)]

    def names(self, node: NodeRow) -> bool:
        return self.spells(node.local_name)

    def spells(self, name: str) -> bool:
        return any(_has_all(each, stems(name)) for each in self._choices)

    def _match(
        self, wanted: Sequence[Term], node: NodeRow, callees: Sequence[NodeRow]
    ) -> WordMatch | None:
        name = stems(node.local_name)
        if self.effect and (call := next(filter(self.effect.is_done_by, node.external_calls), "")):
            return WordMatch(1.0, f"calls {call}")
        if _has_all(wanted, name):
            return WordMatch(1.0, "by its name")
        for route in node.routes:
            if _has_all(wanted, name + stems(route)):
                return WordMatch(1.0, f"serves {route}")
        for callee in callees:
            if _has_all(wanted, stems(callee.name)):
                return WordMatch(0.9, f"calls {callee.local_name}")
        described = name + stems(" ".join([*node.routes, _summary(node.doc)]))
        if _has_all(wanted, described):
            return WordMatch(0.8, "by its description", True)
        if _has_all(wanted, described + stems(node.file)):
            return WordMatch(0.6, "by its file's path", True)
        return None


def _has_all(wanted: Iterable[Term], words: Iterable[str]) -> bool:
    present = set(words)
    return all(not term.forms.isdisjoint(present) for term in wanted)


def _summary(doc: str) -> str:
    """The first sentence, less what it denies."""
    return _DENIAL.sub("", _SENTENCE_END.split(doc, maxsplit=1)[0])
