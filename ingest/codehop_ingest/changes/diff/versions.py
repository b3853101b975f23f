"""Parses the old and new versions of files, and splits each into the text of its symbols."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from codehop_ingest import expressions as e
from codehop_ingest.changes.symbol_diff import Span, own_lines
from codehop_ingest.extract import SECONDS_PER_FILE
from codehop_ingest.extract.pool import run_jobs
from codehop_ingest.extract.protocol import Job, facts_in
from codehop_ingest.extract.worker import attempt, facts_of
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Count, Language
from codehop_ingest.languages import language_of
from codehop_ingest.passes import run_passes
from codehop_ingest.system.deep import run_deep
from codehop_queries.model.rows import Node

_EMPTY_BODY = re.compile(r"(?<!\s)\s*+(\bpass|\.\.\.|\{\s*\}?|\})$")
_MOST_BYTES_IN_PROCESS = 4000
"""A smaller text cannot need much time or memory, so it is not worth starting a worker."""


@dataclass(frozen=True)
class SymbolText:
    """A symbol or the file, and its lines less those of the symbols in it."""

    node: Node
    parent: str | None
    lines: tuple[str, ...]
    count: Count | None
    """What sets its value, if it is a constant that takes that from its place."""

    @property
    def name(self) -> str:
        return str(self.node.properties["name"])

    @property
    def is_function(self) -> bool:
        return self.node.label in ("Function", "Method")

    @property
    def decorators(self) -> tuple[str, ...]:
        """A function's lines above that of its name."""
        line, first = self.node.properties["line"], self.node.properties.get("first_line")
        return self.lines[: line - (first or line)]


@dataclass(frozen=True)
class FileVersion:
    """`symbols` are by id less the path, so the file's own is under the empty string."""

    path: str
    symbols: dict[str, SymbolText]
    imports: dict[str, set[str]]
    """What each imported name stands for. Wildcards are under `*`."""
    import_words: set[str]
    problems: list[str]
    refusal: str
    """See `Stripped.refusal`."""


class FileVersions:
    """Some texts, each with its path, parsed within the limits that an index has."""

    def __init__(
        self, texts: Iterable[tuple[str, str | None]], manifests: Mapping[str, str] = {}
    ) -> None:
        self._manifests = manifests
        jobs = {
            Job(path, text.encode(errors="replace"), SECONDS_PER_FILE): (path, text)
            for path, text in texts
            if text is not None and language_of(path)
        }
        small = {job for job in jobs if len(job.raw) <= _MOST_BYTES_IN_PROCESS}
        self._outcomes = run_deep(lambda: {jobs[job]: attempt(facts_of, job) for job in small})
        run_jobs(
            [job for job in jobs if job not in small],
            lambda job, outcome: self._outcomes.update({jobs[job]: outcome}),
        )

    def of(self, path: str, text: str | None) -> FileVersion | None:
        """None where there is no source file. What an index would skip is Unreadable."""
        language = language_of(path)
        if text is None or language is None:
            return None
        return _version(path, text, language, facts_in(self._outcomes[path, text]), self._manifests)


def _version(
    path: str, text: str, language: Language, facts: FileFacts, manifests: Mapping[str, str]
) -> FileVersion:
    """The file is resolved alone, to give its symbols the ids and roles that an index would."""
    graph = run_passes([facts], manifests).graph()
    parents = {edge.target: edge.source for edge in graph.edges if edge.type == "CONTAINS"}
    nodes = {node.id: node for node in graph.nodes if node.id == path or node.id in parents}
    source = language.source_of(text.encode(errors="replace"))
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
