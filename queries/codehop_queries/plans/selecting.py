"""Finds the nodes that a hop describes, by kind, role, place, name and words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from codehop_queries.model import words
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, TYPES, Hop
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, seconds_of
from codehop_queries.plans.signatures import declares
from codehop_queries.plans.subjects import Subject
from codehop_queries.plans.topics import stems
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.lookup import find
from codehop_queries.traversal.symbols import AmbiguousSymbol, UnknownSymbol

_CODE = (*FUNCTIONS, *TYPES, "variable", "file")
_EXACT = re.compile(r"[_./:#]")
_DAY = 86_400


def select(reader: NodeReader, hop: Hop) -> list[ScoredNode]:
    """All the nodes of the project that the hop describes. Test code is not yet left out."""
    if hop.name:
        return [result for name in hop.name for result in _by_name(reader, hop, name)]
    # A role has few holders, and their routes and callees count too, which no text shows.
    is_wide = (hop.role and "test" not in hop.role) or hop.negate
    spellings = [] if is_wide else [each for s in _subjects(hop) for each in s.spellings()]
    spellings += [list(map(str.lower, types)) for types in (hop.returns, hop.takes) if types]
    kinds = hop.kind or (() if hop.role else _CODE)
    nodes = candidates(reader, kinds, hop.role, spellings)
    results = [ScoredNode.at(node, 1.0, _plain_reason(node, hop)) for node in nodes]
    return narrow(reader, hop, results)


def candidates(
    reader: NodeReader, kinds: Sequence[str], roles: Sequence[str], spellings: list[list[str]]
) -> list[NodeRow]:
    """The nodes whose text has one spelling from each list."""
    return reader.nodes(reader.value("select", kinds=kinds, roles=roles, words=spellings))


def narrow(reader: NodeReader, hop: Hop, results: Iterable[ScoredNode]) -> list[ScoredNode]:
    """Those of the results that the hop describes."""
    kept = [each for each in results if fits(hop, each.node)]
    if hop.path:
        kept = [r for r in kept if any(_is_under(path, r.node) for path in hop.path)]
    if hop.exclude:
        kept = [r for r in kept if not any(_is_meant(text, r.node) for text in hop.exclude)]
    if hop.returns or hop.takes:
        reader.notes.append("Only the types that a signature declares count.")
        kept = [each for each in kept if declares(each.node, hop.returns, hop.takes)]
    if hop.name:
        keys = {node.key for name in hop.name for node in named(reader, name)}
        kept = [each for each in kept if each.key in keys]
    for subject in _subjects(hop):
        kept = _about(reader, hop, subject, kept)
    return _recent(reader, hop.days, kept) if hop.days else kept


def fits(hop: Hop, node: NodeRow) -> bool:
    """Whether the node is of a wanted kind and role."""
    is_test_file = node.kind == "file" and node.is_test and "file" in hop.kind
    roles = ("test",) if is_test_file else node.roles
    has_role = not hop.role or not set(hop.role).isdisjoint(roles)
    return has_role and (not hop.kind or node.kind in hop.kind)


def named(reader: NodeReader, text: str) -> list[NodeRow]:
    """The nodes that have the name, in any usual spelling. Test code comes last of all."""
    others = [] if _EXACT.search(text) else words.spellings(words.split_words(text))
    found = reader.lookup("named", [text, *others])
    nodes = found.get(text) or [node for each in others for node in found.get(each, ())]
    if not nodes and _EXACT.search(text):
        nodes = _located(reader, text)
    return [node for node in nodes if not node.is_test] or nodes


def explain_unknown(reader: NodeReader, text: str) -> None:
    """Say that nothing has the name, and which names are like it."""
    try:
        find(reader.view, text)
    except UnknownSymbol as error:
        near = ", ".join(symbol["id"] for symbol in error.suggestions[:3])
        advice = f" Did you mean {near}?" if near else ""
        reader.notes.append(f"Nothing is named {text!r}.{advice}")
        return
    except AmbiguousSymbol:
        pass
    reader.notes.append(f"Nothing of the kind that was asked for is named {text!r}.")


def _located(reader: NodeReader, text: str) -> list[NodeRow]:
    try:
        return reader.nodes([find(reader.view, text).key])
    except AmbiguousSymbol as error:
        found = reader.lookup("identified", (symbol["id"] for symbol in error.candidates))
        return [node for nodes in found.values() for node in nodes]
    except UnknownSymbol:
        return []


def _by_name(reader: NodeReader, hop: Hop, name: str) -> list[ScoredNode]:
    rest = replace(hop, name=())
    results = [ScoredNode.at(node, 1.0, "by its name") for node in named(reader, name)]
    # People say "class" of an interface, and "method" of a function.
    kinds = tuple(kind for group in (FUNCTIONS, TYPES) if {*group} & {*hop.kind} for kind in group)
    found = narrow(reader, rest, results)
    found = found or narrow(reader, replace(rest, kind=kinds or hop.kind), results)
    if not found and not _EXACT.search(name):
        found = select(reader, replace(rest, subject=f"{name} {hop.subject}".strip()))
    if not found:
        explain_unknown(reader, name)
    return found


def _subjects(hop: Hop) -> list[Subject]:
    texts = ((hop.subject, False), (hop.does, True))
    return [Subject(text, is_action) for text, is_action in texts if text]


def _about(
    reader: NodeReader, hop: Hop, subject: Subject, results: list[ScoredNode]
) -> list[ScoredNode]:
    nodes = [result.node for result in results]
    # An endpoint or a middleware is thin, and what it calls does its work.
    delegates = subject.is_activity and hop.role and not {"model", "test"} & set(hop.role)
    callees = _callees(reader, subject, nodes) if delegates else {}
    matches = subject.among([node for node in nodes if not node.is_test], callees)
    matches |= subject.among([node for node in nodes if node.is_test], callees)
    if hop.negate and not hop.walks:
        return [each for each in results if each.key not in matches]
    return [
        replace(each, score=each.score * match.score, why=each.why if each.edges else match.why)
        for each in results
        if (match := matches.get(each.key))
    ]


def _callees(
    reader: NodeReader, subject: Subject, nodes: Sequence[NodeRow]
) -> dict[str, list[NodeRow]]:
    """The functions that each node calls. Of many overrides, only those that the subject needs."""

    def functions(keys: Iterable[str]) -> list[NodeRow]:
        return sorted((c for c in reader.nodes(keys) if c.kind in FUNCTIONS), key=lambda c: c.id)

    edges = Adjacency(reader.view, ["CALLS"])
    edges.fetch((node.key for node in nodes), ["outbound"])
    around = {node.key: edges.grouped(node.key, "outbound") for node in nodes}
    shared = {group.key: group.ends for _, groups in around.values() for group in groups}
    reader.nodes(edge.key for stored, _ in around.values() for edge in stored)
    reader.nodes(end.key for ends in shared.values() for end in ends)
    needed = {k: subject.first_matching(functions(e.key for e in v)) for k, v in shared.items()}
    return {
        key: functions([*(e.key for e in stored), *(n.key for g in groups for n in needed[g.key])])
        for key, (stored, groups) in around.items()
    }


def _is_meant(text: str, node: NodeRow) -> bool:
    """Whether the text names the node, what holds it, or a place that it lies in."""
    is_inside = f"/{text.strip('/')}/" in f"/{node.file}/"
    is_matched = "*" in text and _is_under(text, node)
    return is_inside or is_matched or f".{text}." in f".{node.qualified_name}."


def _is_under(path: str, node: NodeRow) -> bool:
    """A path is a file, a folder or a pattern at any depth, a module's name, or words of a path."""
    path = path.replace("\\", "/").removeprefix("./").strip("/")
    if "*" in path:
        return fnmatchcase(node.file, path) or fnmatchcase(node.file, f"*/{path}")
    is_module = "." in path and f".{path}." in f".{node.qualified_name}."
    if is_module or f"/{path}/" in f"/{node.file}/":
        return True
    return not re.search(r"[./]", path) and set(stems(path)) <= set(stems(node.file))


def _recent(reader: NodeReader, days: int, results: list[ScoredNode]) -> list[ScoredNode]:
    newest = seconds_of(reader.value("newest")) or 0
    kept = [each for each in results if (each.node.time or newest) >= newest - days * _DAY]
    if len(kept) < len(results):
        reader.notes.append(f"Left out as older than {days} days: {len(results) - len(kept):,}.")
    return kept


def _plain_reason(node: NodeRow, hop: Hop) -> str:
    if node.routes:
        return f"serves {', '.join(node.routes[:3])}"
    if node.kind in HISTORY and node.doc:
        return node.doc.partition("\n")[0][:80]
    return next((role for role in node.roles if role in hop.role), node.kind).replace("_", " ")
