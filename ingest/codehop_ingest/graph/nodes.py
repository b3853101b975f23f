"""Makes a node for each file, symbol, package and unresolved name, and the CONTAINS edges."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from posixpath import basename
from typing import Any

from codehop_ingest.facts import FileFacts, Flag, ScopeKind
from codehop_ingest.resolve import (
    ExternalCall,
    ExternalImport,
    File,
    Outcome,
    ResolvedEdge,
    Resolver,
    Symbol,
    Unresolved,
)
from codehop_queries.model.rows import Node

_WITH_LOCALS = (ScopeKind.FUNCTION, ScopeKind.BLOCK)


def package_id(name: str) -> str:
    return f"package:{name}"


def unresolved_id(name: str) -> str:
    return f"unresolved:{name}"


def nodes_of(file: File, outcomes: Sequence[Outcome]) -> list[Node]:
    nodes = dict(_of_file(file))
    external_calls: dict[Symbol, set[tuple[int, str]]] = defaultdict(set)
    for each in outcomes:
        if type(each) is ExternalCall:
            external_calls[each.source].add((each.line, each.name))
    for symbol, calls in external_calls.items():
        lines, called = zip(*sorted(calls), strict=True)
        nodes[symbol].properties |= {"external_calls": list(called), "external_lines": list(lines)}
    packages = {each.package for each in outcomes if type(each) is ExternalImport}
    unresolved = {each.name for each in outcomes if type(each) is Unresolved}
    return [
        *nodes.values(),
        *(Node("Package", package_id(name), {"name": name}) for name in sorted(packages)),
        *(Node("Unresolved", unresolved_id(name), {"name": name}) for name in sorted(unresolved)),
    ]


def containment(resolver: Resolver, file: File) -> Iterator[ResolvedEdge]:
    """Each symbol lies in the one around it; a member declared outside its class, in the class."""
    classes = {
        scope.symbol: cls.symbol
        for extension in file.scopes_of(ScopeKind.EXTENSION)
        if (cls := resolver.extended(extension)) is not extension and not cls.file.is_stub
        for bindings in extension.names.values()
        for scope in map(file.declared_by, bindings)
        if scope
    }
    for symbol in file.symbols:
        yield ResolvedEdge("CONTAINS", classes.get(symbol) or symbol.parent or file.symbol, symbol)


def file_node(facts: FileFacts, name: str) -> Node:
    own: dict[str, Any] = {
        "name": basename(facts.path),
        "line": 0,
        "end_line": facts.lines,
        "module": name,
        "qualified_name": name,
        "is_test": facts.is_test,
    }
    optional = _given(doc=facts.doc, problems=facts.problems)
    return Node("File", facts.path, _common(facts) | own | optional)


def _common(facts: FileFacts) -> dict[str, Any]:
    return {"file": facts.path, "language": facts.language} | _given(generated=facts.generated)


def _of_file(file: File) -> Iterator[tuple[Symbol, Node]]:
    facts, common = file.facts, _common(file.facts)
    node = file_node(facts, file.name)
    node.properties |= _given(**{"~locals": _local_names(file)})
    yield file.symbol, node
    constructors = {scope.symbol for scope in file.scopes if scope.flags & Flag.CONSTRUCTOR}
    for symbol, definition in zip(file.symbols, facts.definitions, strict=True):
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


def _local_names(file: File) -> str:
    """The names of the parameters and local variables anywhere in a file."""
    facts = file.facts
    inner = {n for n, scope in enumerate(facts.scopes) if scope.kind in _WITH_LOCALS}
    names = {each.name for each in facts.bindings if each.scope in inner and not each.is_alias}
    return " ".join(sorted(filter(str.isidentifier, names)))


def _given(**properties: object) -> dict[str, object]:
    return {key: value for key, value in properties.items() if value}
