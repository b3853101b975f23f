"""The base class of each front end's walk over a syntax tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from tree_sitter import Node

from codehop_ingest.expressions import NULL, UNKNOWN, Expression, Unknown
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.syntax import children_of, line_of

StatementHandlers = Mapping[str, Callable[[Any, Node], object]]
ExpressionHandlers = Mapping[str, Callable[[Any, Node], Expression]]
"""By the grammar's type of node: a function of the file's lowering and the node."""


class BaseLowering:
    """Dispatches each node to the handler for its kind. A front end adds the state of one file.

    A node with no handler is a value of unknown type made of its children, so the calls in it
    are kept.
    """

    absent: ClassVar[Expression] = NULL
    """What stands for an expression that the source leaves out."""

    def __init__(
        self, out: FactsBuilder, statements: StatementHandlers, expressions: ExpressionHandlers
    ) -> None:
        self.out: FactsBuilder = out
        self.fixed_line: int | None = None
        self._statement_handlers = statements
        self._expression_handlers = expressions

    def line(self, node: Node) -> int:
        """The line for the edges that a node makes."""
        return line_of(node) if self.fixed_line is None else self.fixed_line

    @contextmanager
    def at_line(self, line: int | None) -> Iterator[None]:
        """Put edges on one line, as for a type in a string. 0 makes no edges; None undoes it."""
        outer, self.fixed_line = self.fixed_line, line
        yield
        self.fixed_line = outer

    def statements(self, node: Node | None) -> None:
        """Lower each child of a node as a statement."""
        for child in children_of(node):
            self.statement(child)

    def statement(self, node: Node | None) -> None:
        if node is None:
            return
        if handler := self._statement_handlers.get(node.type):
            handler(self, node)
        else:
            self.out.evaluate(self.expression(node))

    def expression(self, node: Node | None) -> Expression:
        if node is None:
            return self.absent
        if handler := self._expression_handlers.get(node.type):
            return handler(self, node)
        if node.type in self._statement_handlers:
            self.statement(node)
            return UNKNOWN
        return Unknown(self.expressions(node))

    def expressions(self, node: Node | None) -> tuple[Expression, ...]:
        """Lower each child of a node as an expression."""
        return tuple([self.expression(child) for child in children_of(node)])

    def part(self, node: Node, name: str) -> Expression:
        """The expression in one of a node's fields."""
        return self.expression(node.child_by_field_name(name))

    def optional_part(self, node: Node, name: str) -> Expression | None:
        """A `part`, or None if the field is empty."""
        child = node.child_by_field_name(name)
        return child and self.expression(child)
