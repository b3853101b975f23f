"""The Python front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

from tree_sitter import Node

from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.python import assignments, definitions, imports, statements, values
from codehop_ingest.languages.python.comment_runs import without_long_runs
from codehop_ingest.languages.python.functions import Frame
from codehop_ingest.languages.python.recovery import parse_recovering
from codehop_ingest.languages.python.testing import is_test_file
from codehop_ingest.languages.syntax import text_of

_STATEMENTS = (
    statements.STATEMENTS | assignments.STATEMENTS | definitions.STATEMENTS | imports.STATEMENTS
)


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a Python file."""
    root, problems = parse_recovering(without_long_runs(source))
    lowering = Lowering(FactsBuilder(path, "python", source))
    facts = lowering.out.facts
    facts.problems, facts.is_test = problems, is_test_file(path)
    facts.doc = definitions.docstring(root)
    if root.is_error:
        lowering.statement(root)
    else:
        lowering.statements(root)
    assignments.define_variables(lowering)
    return facts


class Lowering(BaseLowering):
    def __init__(self, out: FactsBuilder) -> None:
        super().__init__(out, _STATEMENTS, values.EXPRESSIONS)
        self.frame = Frame(0)
        self.imported: dict[str, str] = {}
        """The dotted name behind each imported name, by which `typing.cast` is recognized."""
        self.variables: list[tuple[int, Node]] = []
        """The bindings of module variables and fields, with the statement that made each."""
        self.overloaded: dict[tuple[int, str], int] = {}
        """The symbol of each run of `@overload` signatures that awaits its implementation."""
        self.lists_public = True
        """Whether everything so far put in `__all__` was a plain string."""

    def dotted(self, node: Node | None) -> str:
        """The dotted name that a name or attribute means, through imports; else ""."""
        if (
            node is None
            or node.type not in ("identifier", "attribute")
            or node.end_byte - node.start_byte > 200
        ):
            return ""
        first, dot, rest = text_of(node).partition(".")
        return self.imported.get(first, first) + dot + rest

    def home_of(self, name: str) -> int | None:
        """The scope that a name read here is bound in, among the bindings made so far."""
        frame: Frame | None = self.frame
        while frame is not None and name not in frame.homes:
            frame = frame.outer
        return frame.homes[name] if frame else None
