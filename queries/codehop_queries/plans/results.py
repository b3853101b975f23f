"""Brings a hop's results to the things that a question means. A note lists what is set aside."""

import re
from collections.abc import Callable

from codehop_queries.errors import list_some
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.lines import text_at
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, best

_NAMED = 20
_REPOSITORY = re.compile(r"Repository\.\w")


def as_meant(reader: NodeReader, hop: Hop, results: list[ScoredNode]) -> list[ScoredNode]:
    results = _apart(reader, results, "In built copies", lambda node: node.is_built)
    if hop.role == ("endpoint",):
        return _as_views(reader, hop, results)
    if hop.role in (("listener",), ("middleware",)) or hop.relation == "receives":
        return _as_classes(reader, results)
    if hop.role or hop.negate or not (hop.relation and hop.follows_calls):
        return results
    if hop.direction == "inbound":
        if hop.relation == "calls" and not hop.kind:
            results = _apart(reader, results, "Templates", lambda n: n.language == "template")
        if hop.relation == "uses" and not hop.kind:
            classes = {each.key for each in results if each.node.kind == "class"}
            results = [each for each in results if each.node.owner not in classes]
        return _outermost(reader, results) if hop.reach == 1 and hop.target else results
    own = reader.view.name
    results = _apart(reader, results, "In other projects", lambda n: n.symbol["project"] != own)
    if hop.relation not in ("calls", "reaches") or hop.kind not in ((), FUNCTIONS, ("method",)):
        return results
    if hop.subject.lower() == "repository":
        results = [*results, *_inherited_calls(reader)]
    details = reader.details(each.key for each in results if each.node.kind != "external")
    results = _apart(reader, results, "Rendered", lambda node: node.kind == "file")
    return _apart(
        reader,
        results,
        "Constructed",
        lambda node: node.kind in TYPES or bool(details.get(node.key, {}).get("is_constructor")),
    )


def has_message_handlers(reader: NodeReader) -> bool:
    """Whether "handlers" are those of commands and queries, since routes mostly hand on to them."""
    listeners = reader.nodes(reader.holders("listener"))
    handlers = [node for node in listeners if _is_handling(reader, node)]
    return len(handlers) > 2 and 2 * len(handlers) >= len({r.handlers for r in reader.routes})


def _is_handling(reader: NodeReader, node: NodeRow) -> bool:
    return bool(re.search(reader.idioms.message_handlers, node.local_name))


def _as_classes(reader: NodeReader, results: list[ScoredNode]) -> list[ScoredNode]:
    """A class stands for the one method by which it is a guard or a message's handler."""
    keys = {each.key for each in results if each.node.kind in TYPES}
    owners = reader.owners([each.node for each in results if _is_handling(reader, each.node)])
    return best(
        each.on_to(owners[each.key][0], "CONTAINS") if each.key in owners else each
        for each in results
        if each.node.owner not in keys
    )


def _apart(
    reader: NodeReader, results: list[ScoredNode], title: str, is_minor: Callable[[NodeRow], bool]
) -> list[ScoredNode]:
    """The results less the minor ones, unless there are no others."""
    kept = [each for each in results if not is_minor(each.node)]
    if kept and (names := [each.node.id for each in results if is_minor(each.node)]):
        reader.notes.append(f"{title}, and not listed: {list_some(names, _NAMED)}.")
    return kept or results


def _inherited_calls(reader: NodeReader) -> list[ScoredNode]:
    """The methods that the walk's code calls on its repositories, and that a library declares."""
    callers = [node for node in reader.passed if _REPOSITORY.search(" ".join(node.external_calls))]
    found = []
    for caller in callers:
        own = {
            call.rpartition(".")[2] for call in caller.external_calls if _REPOSITORY.search(call)
        }
        symbols = reader.symbols_in([caller.file])[caller.file]
        fields = {node.name: node.signature for node in symbols if node.kind == "variable"}
        for field, method in re.findall(
            r"\b(\w++)\s*+\.(\w++)\(", text_at(reader, caller, caller.span)
        ):
            types = re.findall(r"\b[A-Z]\w+Repository\b", fields.get(field, "")) * (method in own)
            for nodes in reader.lookup("named", types).values() if types else ():
                node = reader.external(f"{nodes[0].qualified_name}.{method}")
                found.append(ScoredNode.at(node, 0.8, f"called by {caller.local_name}"))
    return best(found)


def _outermost(reader: NodeReader, results: list[ScoredNode]) -> list[ScoredNode]:
    """A function stands for the wrappers and callbacks inside it."""
    inner = [r for r in results if r.node.kind == "function" and "." in r.node.local_name]
    inner = [each for each in inner if not (each.node.routes or each.node.is_test)]
    owners = {node.key: node for node in reader.nodes(r.node.owner for r in inner if r.node.owner)}
    outer = {
        each.key: each.on_to(owner, "CONTAINS")
        for each in inner
        if (owner := owners.get(each.node.owner or "")) and owner.kind in FUNCTIONS
        if owner.id != each.chain[0]
    }
    return _outermost(reader, best(outer.get(r.key, r) for r in results)) if outer else results


def _as_views(reader: NodeReader, hop: Hop, results: list[ScoredNode]) -> list[ScoredNode]:
    """A view class stands for its methods, and for those that it inherits."""
    methods = [each for each in results if each.node.kind == "method" and each.node.routes]
    owners = reader.owners([each.node for each in methods])
    inherited = {each.key: each for each in methods if not owners[each.key][0].routes}
    heirs = [
        (inherited[key], node)
        for route in (reader.routes if inherited else ())
        for key in inherited.keys() & route.handlers
        for node in (reader.nodes(route.handlers) if len(route.handlers) > 1 else ())
        if node.kind in TYPES
    ]
    replaced = {each.key for each, _ in heirs}
    results = [each for each in results if each.key not in replaced]
    if hop.walks and not hop.negate:
        results += [
            each.on_to(node, "INHERITS") for each, node in heirs if each.edges[-1:] != ("HANDLES",)
        ]
    views = {each.key for each in results if each.node.routes and each.node.kind in TYPES}
    return best(each for each in results if each.node.owner not in views)
