"""Finds what a hop's `target` names, in the project or in a library, and walks from there."""

import re
from collections.abc import Iterator
from dataclasses import replace

from codehop_queries.plans.english.tokens import is_code
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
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


def from_target(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """The nodes of the hop's kinds and roles that are related to the target."""
    ends = _ENDS.get(hop.relation or "")
    exact = [node for node in named(reader, text) if not ends or node.kind in ends]
    exact = [node for node in exact if node.kind != "package" or hop.relation == "imports"]
    is_certain = bool(exact) and (is_code(text) or not Subject(text).is_activity)
    external = [] if is_certain or hop.direction == "outbound" else _external(reader, hop, text)
    seeds = [ScoredNode.at(node, 1.0, "by its name") for node in exact]
    if not is_certain and not is_code(text):
        seeds += _by_words(reader, hop, text, external, bool(exact))
    if seeds and (len(seeds) > 1 or not exact):
        ids = sorted({seed.node.id for seed in seeds})
        rest = f" and {len(ids) - _SHOWN:,} more" if len(ids) > _SHOWN else ""
        reader.notes.append(f"{text!r} was taken to mean {', '.join(ids[:_SHOWN])}{rest}.")
    if not seeds and not external:
        explain_unknown(reader, text)
    further = walk(reader, hop, external, hop.reach - 1) if _goes_further(hop, text) else []
    return [*walk(reader, hop, seeds), *lifted(reader, hop, external), *further]


def _goes_further(hop: Hop, text: str) -> bool:
    """Whatever uses a function that happens to log does not thereby use logging."""
    return hop.reach > 1 and (bool(hop.depth) or hop.relation != "uses" or is_code(text))


def _external(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """The nodes that call or extend something of this name outside the project."""
    if hop.relation == "inherits":
        last = text.rpartition(".")[2]
        return [
            ScoredNode.at(node, 1.0, f"extends {text}")
            for node in candidates(reader, TYPES, (), [[last.lower()]])
            if last in _bases(node)
        ]
    if hop.relation not in (*_CALLING, "covers"):
        return []
    subject = Subject(text)
    spellings = [[text.lower()]] if is_code(text) else subject.spellings()
    found = []
    for node in candidates(reader, (*FUNCTIONS, "file", "variable"), (), spellings):
        call = next(_calls_named(node, text), None)
        if call := call or (None if is_code(text) else subject.external_call(node)):
            found.append(ScoredNode.at(node, 1.0, f"calls {call}"))
    return found


def _bases(node: NodeRow) -> list[str]:
    header = node.signature.partition(node.name)[2]
    return re.findall(r"\w+", re.sub(r"<[^<>]*>|\[[^\[\]]*\]|\w+=[\w.]+", "", header))


def _calls_named(node: NodeRow, text: str) -> Iterator[str]:
    """`sqlite3.connect` is not `sqlite3.connect().close`, but `sqlite3` is both."""
    for call in node.external_calls:
        if f".{call}".endswith(f".{text}") or call.startswith(f"{text}."):
            yield call


def _by_words(
    reader: NodeReader, hop: Hop, text: str, external: list[ScoredNode], has_exact: bool
) -> list[ScoredNode]:
    subject = Subject(text)
    if external and hop.relation in _CALLING:
        # The project's own wrapper for the library, such as `log_event`.
        wrappers = [each for each in external if subject.names(each.node) and not each.node.is_test]
        return [replace(result, score=0.9) for result in wrappers if result.node.kind in FUNCTIONS]
    if external or has_exact:
        return []
    kinds = _ENDS.get(hop.relation or "", (*FUNCTIONS, *TYPES))
    results = select(reader, Hop(tuple(kind for kind in kinds if kind != "file"), subject=text))
    results = [each for each in results if not each.node.is_test]
    return [each for each in results if subject.names(each.node)] or results
