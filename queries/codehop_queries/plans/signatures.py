"""What a function's signature declares of its parameters and its result."""

import re
from collections.abc import Sequence

from codehop_queries.plans.hops import FUNCTIONS
from codehop_queries.plans.nodes import Card

_RECEIVER_OR_TYPE_PARAMETERS = re.compile(r"^\w+ \([^()]*\)|^[\w ]*<[^<>]*> ")


def declares(card: Card, returns: Sequence[str], takes: Sequence[str]) -> bool:
    """Whether its result names one of `returns`, and its parameters one of `takes`."""
    if card.kind not in FUNCTIONS:
        return False
    parameters, result = _split(card.signature, card.name)
    return _mentions(result, returns) and _mentions(parameters, takes)


def _split(signature: str, name: str) -> tuple[str, str]:
    """The parameters, and the result's type, which stands after them or else before the name."""
    before, _, after = _RECEIVER_OR_TYPE_PARAMETERS.sub("", signature).partition("(")
    depth = 1
    for at, char in enumerate(after):
        depth += (char == "(") - (char == ")")
        if not depth:
            leading = before.rpartition(name)[0]
            return after[:at], f"{leading} {after[at + 1 :].partition(' throws ')[0]}"
    return after, ""


def _mentions(text: str, types: Sequence[str]) -> bool:
    return not types or any(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text) for each in types)
