"""Tests whether a node is about a subject ("payment") or does an action ("opens connections").

Every word must occur, in some form, in its name, routes, calls or docs. So a subject finds a set,
and not a ranking that always has a best entry.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from codehop_queries.plans.nodes import NodeRow
from codehop_queries.plans.topics import Term, stems, terms

ROUTE = re.compile(r"(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)(?: /\S*)?|/.*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n\s*\n")
_DENIAL = re.compile(r"\b(?:not|no|never|without|nothing|unlike|instead of)\b[^,;:]*", re.I)
_NESTED_CALL = re.compile(r"\(.*\)")


class WordMatch(NamedTuple):
    """A weak match counts only where there is no other."""

    score: float
    why: str
    is_weak: bool = False


class Subject:
    """Words to match. `or` divides alternatives. An action's first word is its verb."""

    def __init__(self, text: str, is_action: bool = False) -> None:
        self._text, self._is_action = text, is_action
        self._choices = [found for part in text.split(" or ") if (found := terms(part))]

    @property
    def is_activity(self) -> bool:
        """Whether it is something that libraries do, such as logging or taking payment."""
        return any(term.external for choice in self._choices for term in choice)

    def spellings(self) -> list[list[str]]:
        """What a match's text must hold: one of each list. It only narrows the candidates."""
        lists = [
            [t.spellings for t in choice if not t.is_generic and t.word.isascii()]
            for choice in self._choices
        ]
        if len(lists) == 1:
            return lists[0]
        return [[each for choice in lists for each in choice[0]]] if lists and all(lists) else []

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
        fitting = ((c for c in callees if self._does_it(each, c)) for each in self._choices)
        return [first for found in fitting for first in islice(found, 1)]

    def external_call(self, node: NodeRow) -> str | None:
        """A call of a library by the node that is what the words say."""
        return next(filter(None, (_external_call(each, node) for each in self._choices)), None)

    def names(self, node: NodeRow) -> bool:
        return any(_has_all(each, stems(node.local_name)) for each in self._choices)

    def _does_it(self, wanted: Sequence[Term], callee: NodeRow) -> bool:
        if self._is_action and self.is_activity:
            return _wraps(wanted, callee)
        return _has_all(wanted, stems(callee.name))

    def _serves(self, route: str) -> bool:
        """A route for any method takes the one that is asked for too."""
        method, slash, path = self._text.partition("/")
        served, _, place = route.partition(" ")
        takes_method = not method or served in (method.strip(), "ANY")
        return takes_method and place.startswith(slash + path) and place.startswith("/")

    def _match(
        self, wanted: Sequence[Term], node: NodeRow, callees: Sequence[NodeRow]
    ) -> WordMatch | None:
        if ROUTE.fullmatch(self._text):
            routes = [name for name in (*node.routes, node.name) if self._serves(name)]
            return WordMatch(1.0, f"serves {routes[0]}") if routes else None
        name = stems(node.local_name)
        # To name an activity is not to do it: `skip_logging` does not log.
        only_names = self._is_action and self.is_activity
        if (self._is_action or self.is_activity) and (called := _external_call(wanted, node)):
            return WordMatch(1.0, f"calls {called}")
        if _has_all(wanted, name):
            is_verb = not wanted[0].forms.isdisjoint(stems(node.name)[:1]) and len(wanted) > 1
            is_own = any(not term.forms.isdisjoint(stems(node.name)) for term in wanted)
            return WordMatch(1.0, "by its name", (only_names and not is_verb) or not is_own)
        for route in node.routes:
            if _has_all(wanted, name + stems(route)):
                return WordMatch(1.0, f"serves {route}", only_names)
        for callee in callees:
            if self._does_it(wanted, callee):
                return WordMatch(0.9, f"calls {callee.local_name}")
        described = name + stems(" ".join([*node.routes, _summary(node.doc)]))
        if _has_all(wanted, described):
            return WordMatch(0.8, "by its description", only_names)
        if called := _external_call(wanted, node):
            return WordMatch(0.7, f"calls {called}", True)
        if _has_all(wanted, described + stems(node.file)):
            return WordMatch(0.6, "by its file's path", True)
        return None


def _has_all(wanted: Iterable[Term], words: Iterable[str]) -> bool:
    present = set(words)
    return all(not term.forms.isdisjoint(present) for term in wanted)


def _wraps(wanted: Sequence[Term], callee: NodeRow) -> bool:
    """Whether the callee is named for the activity, and a library does it there."""
    named = any(_has_all([term], stems(callee.local_name)) for term in wanted)
    return named and bool(_external_call(wanted, callee))


def _external_call(wanted: Sequence[Term], node: NodeRow) -> str | None:
    is_activity = any(term.external for term in wanted)
    needed = [term for term in wanted if not (term.is_generic and is_activity)]
    for call in node.external_calls:
        words = set(_call_words(call))
        if all(not words.isdisjoint(term.forms | term.external) for term in needed):
            return call
    return None


def _call_words(call: str) -> list[str]:
    """The library's and the last name's: `sqlite3.connect().close` does not connect."""
    *path, last = _NESTED_CALL.sub("()", call).split(".")
    library = [part for part in path if part[:1].islower() and "(" not in part]
    return stems(" ".join([*library, last]))


def _summary(doc: str) -> str:
    """The first sentence, less what it denies."""
    return _DENIAL.sub("", _SENTENCE_END.split(doc, maxsplit=1)[0])
