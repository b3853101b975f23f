"""Turns clauses into hops: inner phrases first, with each pronoun tied to an earlier hop."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from codehop_queries.plans.english.grammar import parse
from codehop_queries.plans.english.phrases import Attachment, Phrase
from codehop_queries.plans.english.tokens import is_code, tokenize
from codehop_queries.plans.english.vocabulary import PATH, Part
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, TYPES, Hop, with_implied_relation
from codehop_queries.plans.topics import is_light

# The position that stands for the results of the steps before this text.
CONTEXT = -1

_PULL_REQUEST = re.compile(r"#\d+")


def understand(text: str, context: Hop | None = None) -> list[Hop]:
    """The hops that the text asks for. `context` describes what earlier steps found, if any."""
    reader = _Interpreter(context)
    clauses = parse(tokenize(text))
    for clause, following in zip_longest(clauses, clauses[1:]):
        if following and _is_place(clause):
            following.tails += clause.tails
        else:
            reader.clause(clause)
    return reader.hops


class _Interpreter:
    def __init__(self, context: Hop | None) -> None:
        self.hops: list[Hop] = []
        self._context = context
        self._heads: list[int] = [CONTEXT] if context else []
        self._is_sequel = True

    def clause(self, clause: Phrase) -> None:
        self._is_sequel = clause.is_sequel or not self.hops
        is_bare = not (clause.tails or clause.points_back or clause.words or clause.names)
        is_bare &= clause.settings.keys().isdisjoint(("returns", "takes"))
        # "Endpoints and commits" are two lists, but "payment endpoints, tests" is a chain.
        last = self._at(self._heads[-1]) if self._heads else Hop()
        is_relational = clause.noun and clause.noun.relation
        follows = self._is_sequel or last.walks or last.has_words or is_relational
        if self._heads and is_bare and not clause.does and follows:
            clause.tails.append(Attachment(Phrase(points_back=True), preposition=Part.OF))
        position = self._phrase(clause)
        if position == CONTEXT:
            position = self._add(Hop(inputs=(CONTEXT,), context="filter"))
        self._heads.append(position)

    def _add(self, hop: Hop) -> int:
        self.hops.append(hop if hop.walks else replace(hop, depth=None))
        return len(self.hops) - 1

    def _at(self, position: int) -> Hop:
        return self.hops[position] if position != CONTEXT else self._context or Hop()

    def _phrase(self, phrase: Phrase) -> int:
        """Add the phrase's hops, and return the position of the one that gives its nodes."""
        phrase.points_back = phrase.points_back or self._recalls(phrase)
        tails = [each for tail in _with_noun_relation(phrase) for each in _one_by_one(tail)]
        hop = _described(phrase)
        if hop.days and not hop.is_history:
            hop = _period_moved(hop, tails)
        relating = []
        for tail in tails:
            if narrowed := _as_description(hop, tail):
                hop = narrowed
            else:
                relating.append(tail)
        parts = []
        if hop.negate and relating:
            # A hop that walks negates its walk, so negated words need one of their own.
            parts.append(self._add(hop))
            hop = replace(hop, subject="", does="", negate=False)
        parts += [self._add(self._attached(hop, tail)) for tail in relating]
        if phrase.points_back and self._heads:
            earlier = self._antecedent(phrase)
            narrows = hop.does or hop.path or hop.exclude or not _agrees(hop, self._at(earlier))
            if not parts and not narrows and not (hop.has_words and not phrase.noun):
                return earlier
            if not parts:
                return self._add(replace(hop, inputs=(earlier,), context="filter"))
            parts.append(earlier)
        if len(parts) > 1:
            shared = Hop(hop.kind, hop.role, inputs=tuple(parts), context="filter", merge="all")
            return self._add(shared)
        return parts[0] if parts else self._add(hop)

    def _recalls(self, phrase: Phrase) -> bool:
        """Whether "the models" or "each model" means those of an earlier clause."""
        is_bare = phrase.noun and replace(phrase, noun=None).is_empty
        if not (is_bare and self._heads and phrase.article in ("the", "each")):
            return False
        wanted, earlier = _described(phrase), self._at(self._antecedent(phrase))
        is_same = (wanted.kind, wanted.role) == (earlier.kind, earlier.role)
        return is_same or bool(wanted.role and _agrees(wanted, earlier))

    def _attached(self, hop: Hop, tail: Attachment) -> Hop:
        other = tail.other
        if not other.tails and not hop.depth:
            hop = replace(hop, depth=other.settings.get("depth"))
        if other.is_empty and tail.relation == "covers":
            hop = replace(hop, inputs=(self._add(Hop(FUNCTIONS, ("test",))),))
        elif other.is_empty and tail.relation == "touches" and not hop.is_history:
            hop = replace(hop, inputs=(self._add(Hop(HISTORY, days=other.settings.get("days"))),))
        elif other.is_empty and tail.relation == "decorates" and hop.role != ("decorator",):
            hop = replace(hop, inputs=(self._add(Hop(role=("decorator",))),))
        elif other.is_empty and self._heads:
            hop = replace(hop, inputs=(self._heads[-1],))
            tail = replace(tail, direction="inbound" if hop.role == ("decorator",) else "outbound")
        elif _is_target(other) and not (other.points_back and self._heads):
            hop = replace(hop, target=tuple(other.names) or _alternatives(other.words))
        else:
            hop = replace(hop, inputs=(self._phrase(other),))
        described = self._at(hop.inputs[0]) if hop.inputs else _described(other)
        hop = replace(hop, negate=tail.negate or hop.negate)
        if tail.relation:
            hop = replace(hop, relation=tail.relation, direction=tail.direction)
            return _sensible(hop, described)
        if tail.preposition is not Part.AMONG:
            hop = with_implied_relation(hop, described)
        if hop.relation:
            return hop
        if hop.target:
            return replace(hop, relation="contains", direction="outbound")
        return replace(hop, context="filter")

    def _antecedent(self, phrase: Phrase) -> int:
        """The latest hop that the noun fits. A bare pronoun passes over ends such as tests."""
        candidates = [*reversed(self._heads), *reversed(range(len(self.hops)))]
        noun = phrase.noun
        if noun and noun.relation:
            meant = (noun.relation, noun.direction)
            fitting = [
                p for p in candidates if (self._at(p).relation, self._at(p).direction) == meant
            ]
        elif noun:
            wanted = _described(phrase)
            fitting = [p for p in candidates if _agrees(wanted, self._at(p))]
        else:
            fitting = [p for p in candidates if self._is_sequel or not _is_end(self._at(p))]
        return (fitting or candidates)[0]


def _is_place(clause: Phrase) -> bool:
    """As in "In the tutorial, which functions log?"."""
    only_tails = bool(clause.tails) and replace(clause, tails=[]).is_empty
    return only_tails and all(tail.preposition is Part.IN for tail in clause.tails)


def _described(phrase: Phrase) -> Hop:
    """What the phrase says of its own nodes."""
    kind, role = (phrase.noun.kind, phrase.noun.role) if phrase.noun else ((), ())
    words, names, does = list(phrase.words), list(phrase.names), list(phrase.does)
    if does and is_light(does):
        words, does = [*words, *does[1:]], []
    if "untested" in words:
        words.remove("untested")
    is_plural = bool(phrase.noun and phrase.noun.is_plural)
    # "The login view" is one thing, and "the payment code" is not.
    is_countable = phrase.noun and phrase.noun.text != "code"
    is_single = is_countable and not is_plural and (phrase.article == "the" or not role)
    if not phrase.noun and words[-1:] == ["exceptions"]:
        kind = TYPES
    if names and (words or is_plural) and not any(map(is_code, names)):
        words, names = [*names, *words], []
    elif len(words) == 1 == len(phrase.words) and is_single and not names:
        words, names = [], words
    if kind == ("route",) and (words or does):
        kind, role = (), ("endpoint",)
    if names and not phrase.noun and all(map(_PULL_REQUEST.fullmatch, names)):
        kind = ("pullrequest",)
    if role == ("test",) and not kind:
        kind = FUNCTIONS
    settings: dict[str, Any] = dict(phrase.settings)
    hop = Hop(kind, role, tuple(names), " ".join(words), " ".join(does), **settings)
    return replace(hop, negate=phrase.negate)


def _with_noun_relation(phrase: Phrase) -> list[Attachment]:
    """The tails, where "callers of X" has its noun's relation and "untested" is one too."""
    tails = [tail for tail in phrase.tails if tail.relation or not tail.other.is_empty]
    if "untested" in phrase.words:
        tails.append(Attachment(Phrase(), "covers", "outbound", negate=True))
    noun = phrase.noun
    if noun and noun.relation and not phrase.points_back:
        for index, tail in enumerate(tails):
            if tail.preposition in (Part.OF, Part.ABOUT):
                tails[index] = replace(tail, relation=noun.relation, direction=noun.direction)
                break
    return tails


def _one_by_one(tail: Attachment) -> list[Attachment]:
    """A tail to "both A and B" is two, and each must hold."""
    other = tail.other
    names = other.names or _alternatives(other.words)
    if other.article != "both" or other.noun or len(names) < 2:
        return [tail]
    return [replace(tail, other=Phrase(names=[name])) for name in names]


def _period_moved(hop: Hop, tails: list[Attachment]) -> Hop:
    """Only commits have an age, so "changed recently" speaks of those at the other end."""
    changes = [tail for tail in tails if tail.relation == "touches"]
    if changes and changes[0].direction == "inbound":
        return hop
    for tail in changes:
        tail.other.settings["days"] = hop.days or 0
    return replace(hop, days=None)


def _as_description(hop: Hop, tail: Attachment) -> Hop | None:
    """The hop narrowed by a tail that only gives a place or a topic, as "in src/" does."""
    other = tail.other
    is_plain = not (other.tails or other.does or other.points_back or tail.negate)
    words = [*other.names, *other.words]
    if not is_plain or not words:
        return None
    is_contained = tail.relation == "contains" and tail.direction == "outbound"
    is_inside = is_contained or tail.preposition is Part.IN
    is_file = other.noun is not None and other.noun.kind in (("file",), ("package",))
    is_path = any(map(PATH.search, other.names)) and not words[0].startswith("/")
    if is_inside and not hop.is_history and (is_file or is_path or not (other.noun or other.names)):
        return replace(hop, path=(*hop.path, *(other.names or [" ".join(words)])))
    if tail.relation or other.noun:
        return None
    needs_other = hop.is_history or hop.role in (("test",), ("decorator",))
    needs_other |= hop.is_only("route") and tail.preposition is Part.OF
    names_owner = other.names and (not hop.role or any(map(is_code, other.names)))
    is_route = words[0].startswith("/")
    if tail.preposition is Part.WITH or is_route or not (needs_other or names_owner):
        hop = replace(hop, subject=" ".join([hop.subject, *words]).strip())
        return replace(hop, kind=(), role=("endpoint",)) if hop.kind == ("route",) else hop
    return None


def _is_target(phrase: Phrase) -> bool:
    """Whether it only names something, which then needs no step of its own."""
    if phrase.tails or phrase.does or not (phrase.names or phrase.words):
        return False
    noun = phrase.noun
    if noun is None:
        return not (phrase.names and phrase.words)
    is_external = noun.kind in (("package",), ("file",), FUNCTIONS)
    is_single = len(phrase.names) + len(phrase.words) == 1 and not noun.is_plural
    return is_single and not noun.role and (is_external or noun.kind[-1:] == TYPES[-1:])


def _alternatives(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(words).split(" or "))


def _sensible(hop: Hop, other: Hop) -> Hop:
    """What the verb means for these nouns: an endpoint "touches" a model by using it."""
    ends = (hop, other) if hop.direction == "inbound" else (other, hop)
    if hop.relation == "touches" and not (hop.is_history or other.is_history):
        is_open = hop.direction == "inbound" and not (hop.kind or hop.role)
        is_open &= hop.depth is None
        return replace(hop, kind=HISTORY) if is_open else replace(hop, relation="uses")
    if hop.relation == "covers" and hop.direction == "inbound" and not hop.role:
        return replace(hop, role=("test",), kind=hop.kind or FUNCTIONS)
    if hop.relation == "uses":
        if ends[1].role == ("decorator",) and ends[0].role != ("test",):
            turned = "outbound" if hop.direction == "inbound" else "inbound"
            return replace(hop, relation="decorates", direction=turned)
        if hop.is_only("package"):
            return replace(hop, relation="imports")
        if ends[0].role == ("test",):
            return replace(hop, relation="covers")
    if hop.relation == "handles" and not ends[0].is_only("route"):
        return replace(hop, relation="uses")
    return hop


def _agrees(wanted: Hop, earlier: Hop) -> bool:
    if wanted.role:
        return set(wanted.role) <= set(earlier.role)
    if not wanted.kind or not earlier.kind:
        return not (earlier.role == ("model",) and wanted.is_only(*FUNCTIONS))
    return not set(wanted.kind).isdisjoint(earlier.kind)


def _is_end(hop: Hop) -> bool:
    return hop.is_history or hop.role == ("test",)
