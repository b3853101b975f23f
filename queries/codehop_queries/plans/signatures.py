"""Matches the `returns`, `takes` and `modifier` of a step against the text of a signature."""

import re
from collections.abc import Sequence

from codehop_queries.plans.hops import FUNCTIONS
from codehop_queries.plans.lines import head_of, text_at
from codehop_queries.plans.nodes import NodeReader, NodeRow

_RECEIVER_OR_TYPE_PARAMETERS = re.compile(r"^\w+ \([^()]*\)|^[\w ]*<[^<>]*> ")


def declares(node: NodeRow, returns: Sequence[str], takes: Sequence[str]) -> bool:
    """Whether its result names one of `returns`, and its parameters one of `takes`."""
    if node.kind not in FUNCTIONS:
        return False
    parameters, result = _split(node.signature, node.name)
    return has_types(result, returns) and has_types(parameters, takes)


def responds_with(reader: NodeReader, node: NodeRow, types: Sequence[str]) -> bool:
    """Whether a handler names one of the types as its response, or makes one and returns it."""
    listed = "|".join(map(re.escape, types))
    declared = re.search(rf"response_model=[\w.\[]*\b(?:{listed})\b", head_of(reader, node))
    made = rf"\breturn (?:new )?[\w.]*\b(?:{listed})[({{]"
    return bool(declared or re.search(made, text_at(reader, node, node.span)))


def has_modifier(node: NodeRow, modifier: str) -> bool:
    """Whether its declaration has the word. Where no word says what is private, the name does."""
    declared = node.signature.partition(node.name)[0].split()
    is_by_case = declared[:1] in (["func"], ["type"]) and "=" not in node.signature
    is_private = bool({"private", "protected"} & {*declared}) or node.name.startswith(("_", "#"))
    is_private |= is_by_case and node.name[:1].islower()
    if modifier in ("public", "exported", "private"):
        return is_private == (modifier == "private")
    return modifier in declared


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


def has_types(text: str, types: Sequence[str]) -> bool:
    return not types or any(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text) for each in types)
