"""A hop's `target`: a symbol of the project, a name outside it, or words for either."""

import re
from collections.abc import Iterator
from dataclasses import replace

from codehop_queries.plans.english.tokens import is_code
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.nodes import Card, Hit, Reader
from codehop_queries.plans.selecting import candidates, explain_unknown, named, select
from codehop_queries.plans.subjects import Subject
from codehop_queries.plans.walking import lifted, walk

_CALLING = ("calls", "uses")
_SHOWN = 4
# The kinds that can stand at a relation's far end, where not all can.
_ENDS = {
    "calls": (*FUNCTIONS, *TYPES, "file"),
    "inherits": (*TYPES, "method"),
    "overrides": ("method",),
    "writes": ("variable",),
    "imports": (*FUNCTIONS, *TYPES, "variable", "file", "package"),
}


def from_target(reader: Reader, hop: Hop, text: str) -> list[Hit]:
    """The nodes of the hop's kinds and roles that are related to the target."""
    ends = _ENDS.get(hop.relation or "")
    exact = [card for card in named(reader, text) if not ends or card.kind in ends]
    exact = [card for card in exact if card.kind != "package" or hop.relation == "imports"]
    is_certain = bool(exact) and (is_code(text) or not Subject(text).is_activity)
    outside = [] if is_certain or hop.direction == "outbound" else _outside(reader, hop, text)
    seeds = [Hit.at(card, 1.0, "by its name") for card in exact]
    if not is_certain and not is_code(text):
        seeds += _by_words(reader, hop, text, outside, bool(exact))
    if seeds and (len(seeds) > 1 or not exact):
        ids = sorted({seed.card.id for seed in seeds})
        rest = f" and {len(ids) - _SHOWN:,} more" if len(ids) > _SHOWN else ""
        reader.notes.append(f"{text!r} was taken to mean {', '.join(ids[:_SHOWN])}{rest}.")
    if not seeds and not outside:
        explain_unknown(reader, text)
    further = walk(reader, hop, outside, hop.reach - 1) if _goes_further(hop, text) else []
    return [*walk(reader, hop, seeds), *lifted(reader, hop, outside), *further]


def _goes_further(hop: Hop, text: str) -> bool:
    """Whatever uses a function that happens to log does not thereby use logging."""
    return hop.reach > 1 and (bool(hop.depth) or hop.relation != "uses" or is_code(text))


def _outside(reader: Reader, hop: Hop, text: str) -> list[Hit]:
    """The nodes that call or extend something of this name outside the project."""
    if hop.relation == "inherits":
        last = text.rpartition(".")[2]
        return [
            Hit.at(card, 1.0, f"extends {text}")
            for card in candidates(reader, TYPES, (), [[last.lower()]])
            if last in _bases(card)
        ]
    if hop.relation not in (*_CALLING, "covers"):
        return []
    subject = Subject(text)
    spellings = [[text.lower()]] if is_code(text) else subject.spellings()
    found = []
    for card in candidates(reader, (*FUNCTIONS, "file", "variable"), (), spellings):
        call = next(_calls_named(card, text), None)
        if call := call or (None if is_code(text) else subject.outside_call(card)):
            found.append(Hit.at(card, 1.0, f"calls {call}"))
    return found


def _bases(card: Card) -> list[str]:
    heading = card.signature.partition(card.name)[2]
    return re.findall(r"\w+", re.sub(r"<[^<>]*>|\[[^\[\]]*\]|\w+=[\w.]+", "", heading))


def _calls_named(card: Card, text: str) -> Iterator[str]:
    """`sqlite3.connect` is not `sqlite3.connect().close`, but `sqlite3` is both."""
    for call in card.external_calls:
        if f".{call}".endswith(f".{text}") or call.startswith(f"{text}."):
            yield call


def _by_words(
    reader: Reader, hop: Hop, text: str, outside: list[Hit], has_exact: bool
) -> list[Hit]:
    subject = Subject(text)
    if outside and hop.relation in _CALLING:
        # The project's own front for the library, such as `log_event`.
        fronts = [hit for hit in outside if subject.names(hit.card) and not hit.card.is_test]
        return [replace(hit, score=0.9) for hit in fronts if hit.card.kind in FUNCTIONS]
    if outside or has_exact:
        return []
    kinds = _ENDS.get(hop.relation or "", (*FUNCTIONS, *TYPES))
    hits = select(reader, Hop(tuple(kind for kind in kinds if kind != "file"), subject=text))
    hits = [hit for hit in hits if not hit.card.is_test]
    return [hit for hit in hits if subject.names(hit.card)] or hits
