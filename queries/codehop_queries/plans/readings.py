"""Offers questions and plans that can be run, near to a question that could not be."""

import re
from collections.abc import Iterator
from itertools import islice

from codehop_queries.errors import CodehopError
from codehop_queries.plans.answers import Reading
from codehop_queries.plans.english.meaning import understand
from codehop_queries.plans.english.tokens import NAME, tokenize
from codehop_queries.plans.english.vocabulary import NOUNS
from codehop_queries.plans.hops import is_route
from codehop_queries.plans.nodes import Unmatched
from codehop_queries.plans.planner import fields_of

_MOST = 4


def nearest(question: str, unmatched: Unmatched) -> list[Reading]:
    """A reading with no question takes the unknown words as those of functions' names."""
    readings = []
    for text in dict.fromkeys(_rewordings(question, unmatched)):
        if text != question and (reading := _reading(text, is_loose=False)):
            readings.append(reading)
    if not _reading(question, is_loose=False) and (loose := _reading(question, is_loose=True)):
        readings.insert(0, Reading(question="", plan=loose["plan"]))
    return readings[:_MOST]


def _reading(text: str, is_loose: bool) -> Reading | None:
    try:
        hops = understand(text, is_loose=is_loose)
    except CodehopError:
        return None
    return Reading(question=text, plan=[fields_of(hop) for hop in hops])


def _rewordings(question: str, unmatched: Unmatched) -> Iterator[str]:
    words = re.escape(unmatched.words)
    verb = rf"\b{unmatched.verb[:-1]}\w* (?:an? |the )?" if unmatched.verb else ""
    for name in unmatched.near[:3]:
        meant = f"{'reach ' if verb else ''}`{name}`".replace("\\", r"\\")
        yield re.sub(rf"{verb}[`@]?{words}`?", meant, question, count=1)
    tokens = tokenize(question).tokens
    names = [
        t.text for t in tokens if t.word == NAME and t.text not in unmatched.words.split(" or ")
    ]
    for name in reversed(names[-2:]):
        yield f"how does `{name}` work" if is_route(name) else f"what uses `{name}`"
    nouns = (t.word for t in tokens if t.word.endswith("s") and NOUNS.get([t.word]))
    yield from (f"list the {noun}" for noun in islice(nouns, 1))
