"""The nodes of a project's graph, and what contains what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from posixpath import basename
from typing import Any

from codehop_ingest.facts import Trait
from codehop_ingest.resolve import Link, Outcome, OutsideCall, OutsideImport, Resolver, Unresolved
from codehop_ingest.resolve.program import Symbol, Unit
from codehop_queries.model.rows import Node


def package_id(name: str) -> str:
    return f"package:{name}"


def unresolved_id(name: str) -> str:
    return f"unresolved:{name}"


def nodes_of(units: Iterable[Unit], outcomes: Sequence[Outcome]) -> list[Node]:
    nodes = {symbol: node for unit in units for symbol, node in _of_file(unit)}
    outside_calls: dict[Symbol, set[tuple[int, str]]] = defaultdict(set)
    for each in outcomes:
        if type(each) is OutsideCall:
            outside_calls[each.source].add((each.line, each.name))
    for symbol, calls in outside_calls.items():
        lines, called = zip(*sorted(calls), strict=True)
        nodes[symbol].properties |= {"external_calls": list(called), "external_lines": list(lines)}
    packages = {each.package for each in outcomes if type(each) is OutsideImport}
    unresolved = {each.name for each in outcomes if type(each) is Unresolved}
    return [
        *nodes.values(),
        *(Node("Package", package_id(name), {"name": name}) for name in sorted(packages)),
        *(Node("Unresolved", unresolved_id(name), {"name": name}) for name in sorted(unresolved)),
    ]


def containment(resolver: Resolver) -> Iterator[Link]:
    """Each symbol lies in the one around it; a member declared outside its class, in the class."""
    classes = {
        body.symbol: cls.symbol
        for extension, cls in resolver.hierarchy.extended.items()
        if not cls.unit.is_stub
        for bindings in extension.names.values()
        for body in map(extension.unit.declared_by, bindings)
        if body
    }
    for unit in resolver.units:
        for symbol in unit.symbols:
            yield Link("CONTAINS", classes.get(symbol) or symbol.parent or unit.file, symbol)


def _of_file(unit: Unit) -> Iterator[tuple[Symbol, Node]]:
    facts = unit.facts
    common = {"file": facts.path, "language": facts.language}
    own: dict[str, Any] = {
        "name": basename(facts.path),
        "line": 0,
        "end_line": facts.lines,
        "module": unit.name,
        "qualified_name": unit.name,
        "is_test": facts.is_test,
    }
    yield (
        unit.file,
        Node("File", unit.file.id, common | own | _given(doc=facts.doc, problems=facts.problems)),
    )
    constructors = {body.symbol for body in unit.bodies if body.traits & Trait.CONSTRUCTOR}
    for symbol, definition in zip(unit.symbols, facts.definitions, strict=True):
        own = {
            "name": definition.name,
            "line": definition.line,
            "end_line": definition.end_line,
            "qualified_name": symbol.qualified_name,
            "signature": definition.signature,
            "is_test": symbol.is_test,
        }
        first_line = definition.first_line if definition.first_line < definition.line else 0
        optional = _given(
            doc=definition.doc,
            is_constructor=symbol in constructors,
            first_line=first_line,
            declarations=list(definition.declarations),
        )
        yield symbol, Node(definition.label, symbol.id, common | own | optional)


def _given(**properties: object) -> dict[str, object]:
    return {key: value for key, value in properties.items() if value}
