"""Finds the code that calls or extends something outside the project, or has an effect by it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from codehop_queries.plans.effects import Effect, effect_of
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.lines import Block, inline_handlers, innermost
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, Unmatched
from codehop_queries.plans.operations import access_in
from codehop_queries.plans.selecting import (
    candidates,
    named,
)
from codehop_queries.plans.signatures import has_types
from codehop_queries.plans.subjects import Subject
from codehop_queries.plans.walking import spread, with_members
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import line_numbers

CALLING = ("calls", "uses", "reaches", "covers", "creates", "throws", "injects")
_CALLERS = (*FUNCTIONS, "file", "variable")


def doing(reader: NodeReader, hop: Hop) -> list[ScoredNode]:
    """An effect is told by calls of libraries. Other words must be in a function's name."""
    if effect := effect_of(hop.does):
        return spread(reader, hop, with_effect(reader, hop, effect))
    subject = Subject(hop.does)
    nodes = candidates(reader, (*FUNCTIONS, *TYPES), (), subject.spellings())
    doers = [ScoredNode.at(n, 0.8, "by its name") for n in nodes if subject.names(n)]
    for node in nodes:
        if call := next(filter(subject.spells, node.external_calls), None):
            doers.append(ScoredNode.at(node, 0.8, f"calls {call}"))
            reader.outside[node.key] = doers[-1].why
    if not doers:
        raise Unmatched(hop.does, f"No name has every word of {hop.does!r}.")
    return spread(reader, hop, doers)


def with_effect(reader: NodeReader, hop: Hop, effect: Effect) -> list[ScoredNode]:
    found = calling_out(reader, hop, effect.spellings, effect.is_done_by)
    why = {each.key: each.why for each in found}
    maybe = calling_out(reader, hop, effect.spellings, effect.may_be_done_by) if effect.may else []
    for key, names in reader.decorators.items() if effect.has_decorators else ():
        if name := next(filter(effect.is_done_by, names), None):
            marked = with_members(reader, [ScoredNode.at(reader.nodes([key])[0], 1.0, "")])
            why |= {r.key: f"decorated with {name}" for r in marked if r.node.kind != "variable"}
    users = reader.value("model_users", access=effect.access) if effect.access else []
    users.sort(key=lambda row: row[:2])
    reader.nodes(key for key, *_ in users)
    for key, model, access, lines in users:
        (user,) = reader.nodes([key])
        for block, own in _parts(reader, hop, user, line_numbers(lines)):
            if not block or access_in(reader, block, own, model, access) in effect.access:
                why.setdefault(block.node.key if block else key, f"uses the rows of {model}")
    maybe = [replace(r, score=0.5) for r in maybe if r.key not in why and not r.node.is_test]
    doers = [ScoredNode.at(node, 1.0, why[node.key]) for node in reader.nodes(why)]
    if len(maybe) > len(doers):
        raise Unmatched(effect.name, f"Only its SQL would show what code does {effect.name}.")
    if all(each.node.is_test for each in doers):
        raise Unmatched(effect.name, f"No call here is known to {effect.name}. Name the function.")
    reader.doubtful += [
        replace(each, why=f"may {effect.name}, by the SQL in {each.chain[0]}")
        for each in spread(reader, hop, maybe)
    ]
    reader.outside |= why
    return doers


def calling_out(
    reader: NodeReader, hop: Hop, spellings: list[str], is_meant: Callable[[str], bool]
) -> list[ScoredNode]:
    """What makes such a call out of the project."""
    found = []
    for node in _calling(reader, spellings):
        if call := next(filter(is_meant, node.external_calls), None):
            lines: list[int] = []
            if _may_hold_routes(reader, hop, node):
                own = reader.details([node.key])[node.key]
                lines = [
                    at for it, at in zip(own["calls"], own["lines"], strict=False) if is_meant(it)
                ]
            found += [
                ScoredNode.at(n, 1.0, f"calls {call}") for n in _placed(reader, hop, node, lines)
            ]
    return found


def using_outside(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """The nodes that call, extend or override something of this name outside the project."""
    last = text.rpartition(".")[2]
    if hop.relation == "inherits":
        return [
            ScoredNode.at(node, 1.0, f"extends {text}")
            for node in candidates(reader, TYPES, (), [[last.lower()]])
            if any(
                base == last or f".{base}".replace("/", ".").endswith(f".{text}")
                for base in node.bases
            )
        ]
    if hop.relation not in CALLING:
        return []
    found = []
    if hop.relation != "injects":
        found = calling_out(
            reader, hop, [last.lower()], partial(_is_named, text=text, is_whole=bool(hop.operation))
        )
        found = found or _calling_inherited(reader, hop, text)
        found = found or _calling_through_variable(reader, hop, text)
    if not found and text.istitle() and text.isalnum():
        # A product's name, as in "Stripe", is that of its package.
        package = re.compile(rf"(?:[^.]*/|@)?{text}\b", re.IGNORECASE)
        found = calling_out(reader, hop, [text.lower()], lambda call: bool(package.match(call)))
    if hop.relation in ("uses", "injects") and text[0].isupper():
        # A library's type or annotation leaves no edge, but stands in signatures.
        nodes = candidates(reader, (*FUNCTIONS, "variable"), (), [[last.lower()]])
        found += [
            ScoredNode.at(n, 1.0, f"names {last}") for n in nodes if has_types(n.signature, [last])
        ]
    reader.outside |= {each.key: each.why for each in found}
    return found


def made_by(reader: NodeReader, text: str, callers: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The variables that hold what a library gives, as `upload` does for `multer()`."""
    files = [each.node for each in callers if each.node.kind == "file"]
    details = reader.details(file.key for file in files)
    return [
        ScoredNode.at(node, 0.9, f"is made by {call}")
        for file in files
        for call, line in zip(details[file.key]["calls"], details[file.key]["lines"], strict=False)
        if _is_named(call, text) and (node := innermost(reader, file.file, line)).kind == "variable"
    ]


def _may_hold_routes(reader: NodeReader, hop: Hop, node: NodeRow) -> bool:
    is_replaced = hop.is_web or (node.kind == "file" and not hop.is_only("file"))
    return is_replaced and any(each.holder.key == node.key for each in inline_handlers(reader))


def _placed(reader: NodeReader, hop: Hop, node: NodeRow, lines: Sequence[int]) -> list[NodeRow]:
    return [block.node if block else node for block, _ in _parts(reader, hop, node, lines)]


def _parts(
    reader: NodeReader, hop: Hop, node: NodeRow, lines: Sequence[int]
) -> list[tuple[Block | None, list[int]]]:
    """Some lines of a node, by the lambda of a route that holds them, if any."""
    if not (lines and _may_hold_routes(reader, hop, node)):
        return [(None, list(lines))]
    blocks = [each for each in inline_handlers(reader) if each.holder.key == node.key]
    rest = [line for line in lines if not any(line in block.lines for block in blocks)]
    parts = [(block, [line for line in lines if line in block.lines]) for block in blocks]
    return [each for each in (*parts, (None, rest)) if each[1]]


def _calling_through_variable(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """`db.commit` is written with a variable. It is a library's method, if only one is so named."""
    variable, _, method = text.rpartition(".")
    if not variable[:1].islower() or any(n.kind in FUNCTIONS for n in named(reader, method)):
        return []
    calls = [
        (node, call)
        for node in _calling(reader, [method.lower()])
        for call in node.external_calls
        if call.endswith(f".{method}") and not node.is_test
    ]
    held = [(n, call) for n, call in calls if _is_named(call.lower(), text.lower())]
    held = held or [(n, call) for n, call in calls if _is_short_for(variable, call.split(".")[0])]
    if not held and len({call for _, call in calls}) != 1:
        return []
    reader.notes.append(f"{text!r} was taken to mean {(held or calls)[0][1]}.")
    meant = {call for _, call in held or calls}
    return calling_out(reader, hop, [method.lower()], meant.__contains__)


def _is_short_for(short: str, package: str) -> bool:
    letters = iter(package)
    return short[0] == package[0] and all(letter in letters for letter in short)


def _calling(reader: NodeReader, spellings: list[str]) -> list[NodeRow]:
    nodes = reader.nodes(reader.value("calling", spellings=spellings))
    return [node for node in nodes if node.kind in _CALLERS]


def _is_named(call: str, text: str, is_whole: bool = False) -> bool:
    """`sqlite3.connect` is not `sqlite3.connect().close`, but `sqlite3` is both."""
    if f"/{text}." in call:
        return True
    call = call.replace("/", ".")
    text = text.replace("/", ".")
    is_holder = f".{text}." in f".{call}" and (call.startswith(text) or text[:1].isupper())
    return f".{call}".endswith(f".{text}") or (is_holder and not is_whole)


def _calling_inherited(reader: NodeReader, hop: Hop, text: str) -> list[ScoredNode]:
    """`Owners.save` may be a library's method. Then it is called on a line that uses the class."""
    holder, _, method = text.replace(" of ", ".").rpartition(".")
    holder, method = (method, holder) if " of " in text else (holder, method)
    nodes = named(reader, holder) if holder else []
    classes = [node.name for node in nodes if node.kind in TYPES]
    held = candidates(reader, ("variable",), (), [[*map(str.lower, classes)]]) if classes else []
    nodes += [node for node in held if has_types(node.signature, classes)]
    edges = Adjacency(reader.view, ["REFERENCES"])
    edges.fetch((node.key for node in nodes), ["inbound"])
    uses = [edge for node in nodes for edge in edges.of(node.key, "inbound")]
    details = reader.details(edge.key for edge in uses)
    return [
        ScoredNode.at(node, 0.9, f"calls {call}")
        for edge in uses
        for call, line in zip(details[edge.key]["calls"], details[edge.key]["lines"], strict=False)
        if call.endswith(f".{method}") and line in line_numbers(edge.lines)
        for node in _placed(reader, hop, reader.nodes([edge.key])[0], [line])
    ]
