"""Splits the versions of a file into the text of their symbols. A worker process may do that."""

import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from codehop_ingest import expressions as e
from codehop_ingest.changes.symbol_diff import Span, own_lines
from codehop_ingest.changes.texts import FileVersion, Request, SymbolText, Versions
from codehop_ingest.extract.worker import facts_of
from codehop_ingest.facts import FileFacts, ScopeKind
from codehop_ingest.graph.nodes import nodes_of
from codehop_ingest.languages import language_of
from codehop_ingest.resolve import Heading, Program, symbol_ids
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.model.schema import TEMPLATE

_EMPTY_BODY = re.compile(r"(?<!\s)\s*+(\bpass|\.\.\.|\{\s*\}?|\})$")


class _Side:
    """One version of a file, with the ids that an index would give its symbols."""

    def __init__(self, path: str, raw: bytes, manifests: dict[str, str]) -> None:
        language = language_of(path)
        assert language is not None
        self.raw, self.language, self._manifests = raw, language, manifests
        self.facts = facts_of(path, raw)
        signatures = (each.signature for each in self.facts.definitions)
        self.declared = {(path, ""), *zip(symbol_ids(self.facts), signatures, strict=True)}

    def declarations(self) -> Graph:
        """Its nodes with no roles, which takes no resolving."""
        facts = self.facts
        if facts.language == TEMPLATE or any(e.kind is ScopeKind.EXTENSION for e in facts.scopes):
            return self.resolved()
        headings = [Heading.of(facts)]
        program = Program(self.language, headings, self._manifests, lambda _: facts)
        file = program.files[facts.path]
        edges = [Edge("CONTAINS", (e.parent or file.symbol).id, e.id, {}) for e in file.symbols]
        return Graph(nodes_of(file, ()), edges)

    def resolved(self) -> Graph:
        """The graph of a project that has only this file."""
        from codehop_ingest.tasks.build import build_of  # It imports every pass.

        return build_of([self.facts], self._manifests).graph


def versions_of(path: str, encoded: bytes) -> Versions:
    """A side needs roles only for the symbols that the graph may lack."""
    request = msgspec.msgpack.decode(encoded, type=Request)
    texts = (request.old_path, request.old), (path, request.new)
    old, new = (None if raw is None else _Side(at, raw, request.manifests) for at, raw in texts)

    def split(side: _Side | None, other: _Side | None) -> FileVersion | None:
        if side is None:
            return None
        is_known = request.is_in_graph and other and side.declared <= other.declared
        return _version(side, side.declarations() if is_known else side.resolved())

    return Versions(split(old, new), split(new, old))


def _version(side: _Side, graph: Graph) -> FileVersion:
    facts, language, path = side.facts, side.language, side.facts.path
    inside = (it for it in graph.edges if it.type == "CONTAINS" and it.source.startswith(path))
    parents = {edge.target: edge.source for edge in inside}
    nodes = {node.id: node for node in graph.nodes if node.id == path or node.id in parents}
    source = language.source_of(side.raw)
    written = source.decode(errors="replace").split("\n")
    stripped = language.strip(facts, source)
    code = stripped.code.decode(errors="replace").split("\n")
    spans = {node_id: _span(node, len(written)) for node_id, node in nodes.items()}
    own = own_lines(spans, _nesting(parents), len(written))
    # In `x = 1; start()`, the line is the file's as well as the variable's.
    variables = (node.properties for node in nodes.values() if node.label == "Variable")
    own[path] |= stripped.call_lines & {each["end_line"] for each in variables}

    symbols = {}
    for node_id, numbers in own.items():
        node = nodes[node_id]
        if node.label in ("File", "Class", "Interface"):
            # What is left of these holds the gaps between their members, and their comments.
            lines = [code[n - 1].rstrip() for n in sorted(numbers) if code[n - 1].strip()]
        else:
            lines = [written[n - 1].rstrip() for n in sorted(numbers)]
        if node.label in ("Class", "Interface"):
            lines = [kept for line in lines if (kept := _EMPTY_BODY.sub("", line))]
        count = stripped.counts.get((node.properties["line"], node.properties["name"]))
        symbols[node_id.removeprefix(path)] = SymbolText(
            node, parents.get(node_id), tuple(lines), count
        )
    return FileVersion(
        path, symbols, _imports(facts), stripped.import_words, facts.problems, stripped.refusal
    )


def _span(node: Node, last: int) -> Span:
    line = node.properties["line"] or 0
    end = last if node.label == "File" else node.properties["end_line"]
    return Span(node.properties.get("first_line") or line, line, end)


def _nesting(parents: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each symbol with every container above it, as a method may lie outside its type's lines."""
    for inner in parents:
        outer = inner
        while outer in parents:
            yield (outer := parents[outer]), inner


def _imports(facts: FileFacts) -> dict[str, set[str]]:
    imports = defaultdict(set)
    named = [(each.name, each.value) for each in facts.bindings if each.is_alias and not each.scope]
    for name, value in (*named, *(("*", each.source) for each in facts.wildcards)):
        root, members = e.member_path(value or e.UNKNOWN)
        if type(root) is e.Imported:
            imports[name].add(" ".join([root.specifier, *members]))
    return dict(imports)
