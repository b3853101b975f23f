"""The Go front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

from tree_sitter import Node

from codehop_ingest.expressions import UNKNOWN
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.go import (
    assignments,
    composites,
    functions,
    imports,
    statements,
    types,
    values,
)
from codehop_ingest.languages.go.constraints import condition_of
from codehop_ingest.languages.go.parsing import parse_go
from codehop_ingest.languages.go.scopes import Scopes
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.syntax import syntax_problems

_STATEMENTS = (
    statements.STATEMENTS
    | assignments.STATEMENTS
    | functions.STATEMENTS
    | types.STATEMENTS
    | imports.STATEMENTS
)
_EXPRESSIONS = (
    values.EXPRESSIONS | composites.EXPRESSIONS | functions.EXPRESSIONS | types.EXPRESSIONS
)


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a Go file."""
    root = parse_go(source)
    lowering = Lowering(FactsBuilder(path, "go", source))
    facts = lowering.out.facts
    facts.problems = syntax_problems(root)
    facts.is_test = path.endswith("_test.go") or "testdata" in path.split("/")
    facts.condition = condition_of(path, imports.leading_comments(root))
    lowering.statements(root)
    lowering.scopes.free_called_variables()
    return facts


class Lowering(BaseLowering):
    """An expression is a value or a type: the grammar alone cannot always tell which."""

    absent = UNKNOWN

    def __init__(self, out: FactsBuilder) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.scopes = Scopes(out)
        self.frame = functions.Frame()

    def statement(self, node: Node | None) -> None:
        if node is not None and (node.type in _STATEMENTS or node.type in _EXPRESSIONS):
            super().statement(node)
        else:
            self.statements(node)
