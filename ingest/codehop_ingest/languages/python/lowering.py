"""The state of one Python file's lowering, and the handlers for its kinds of node."""

from __future__ import annotations

from dataclasses import dataclass, field

from tree_sitter import Node

from codehop_ingest.expressions import Expression, Unknown
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.python import assignments, definitions, imports, statements, values
from codehop_ingest.languages.python.comment_runs import without_long_runs
from codehop_ingest.languages.python.functions import Receiver
from codehop_ingest.languages.python.recovery import parse_recovering
from codehop_ingest.languages.python.testing import is_test_file
from codehop_ingest.languages.syntax import text_of


def _string_statement(lowering: Lowering, node: Node) -> None:
    """A docstring does nothing, unlike an f-string that stands alone."""
    if "interpolation" in [part.type for part in node.children]:
        lowering.out.evaluate(lowering.expression(node))


_STATEMENTS = (
    statements.HANDLERS
    | assignments.HANDLERS
    | definitions.HANDLERS
    | imports.HANDLERS
    | {"string": _string_statement}
)
_EXPRESSIONS = values.HANDLERS | {
    "ERROR": lambda lowering, node: Unknown(lowering.expressions(node))
}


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


@dataclass
class Frame:
    """What is gathered while one function, class or module body is lowered."""

    scope: int
    outer: Frame | None = None
    receiver: Receiver | None = None
    returns: list[Expression] = field(default_factory=list)
    yields: list[Expression] = field(default_factory=list)
    homes: dict[str, int] = field(default_factory=dict)
    """The scope of each name that the body binds, or declares global or nonlocal."""

    def inner(self, scope: int) -> Frame:
        return Frame(scope, self, self.receiver, [], [], {})


class Lowering(BaseLowering):
    def __init__(self, out: FactsBuilder) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.frame = Frame(0)
        self.imported: dict[str, str] = {}
        """The dotted name behind each imported name, by which `typing.cast` is recognized."""
        self.variables: list[tuple[int, Node]] = []
        """The bindings of module variables and fields, with the statement that made each."""
        self.overloaded: dict[tuple[int, str], int] = {}
        """The symbol of each run of `@overload` signatures that awaits its implementation."""
        self.quoted_at = 0
        """The line of the string annotation that is being lowered, if one is."""
        self.lists_public = True
        """Whether everything so far put in `__all__` was a plain string."""

    def line(self, node: Node) -> int:
        return self.quoted_at or node.start_point[0] + 1

    def dotted(self, node: Node | None) -> str:
        """The dotted name that a name or attribute spells, through imports; else ""."""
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
