"""Lowering of local variables and assignments, for statically typed, block-scoped languages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeFacts, ScopeKind
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.locals import Locals
from codehop_ingest.languages.lowering import BaseLowering, ExpressionHandlers, StatementHandlers
from codehop_ingest.languages.syntax import is_statement, line_of


class Local(NamedTuple):
    """Where a local variable is declared: its scope, and its position in the file."""

    scope: int
    at: int


@dataclass
class Frame:
    """What is gathered while one method, lambda or class body is lowered."""

    returns: list[e.Expression] = field(default_factory=list)
    yields: list[e.Expression] = field(default_factory=list)
    """The values of the `yield` statements so far."""
    loops: list[int] = field(default_factory=list)
    """Where each loop around the current code starts, outermost first."""
    locals: Locals[Local] = field(default_factory=Locals)
    initialized: str = ""
    """The field whose initial value is being lowered, if one is."""


class BlockLowering(BaseLowering):
    """A lowering that tracks the local variables in scope, to tell writes to them from fields'."""

    sequences: ClassVar[tuple[str, ...]] = ("block",)
    """The kinds of node whose statements run one after the other."""

    def __init__(
        self, out: FactsBuilder, statements: StatementHandlers, expressions: ExpressionHandlers
    ) -> None:
        super().__init__(out, statements, expressions)
        self.frame = Frame()

    def holder_of(self, field: str) -> e.Expression:
        """The receiver whose field a bare name means."""
        raise NotImplementedError

    @contextmanager
    def block(self) -> Iterator[None]:
        """Lower code whose variables end with it."""
        mark = self.frame.locals.mark()
        with self.out.block():
            yield
        self.frame.locals.restore(mark)

    @contextmanager
    def body(self, index: int) -> Iterator[ScopeFacts]:
        """Lower the inside of a method, lambda or class."""
        outer, self.frame = self.frame, Frame()
        with self.out.inside(index) as scope:
            yield scope
        self.frame = outer

    @contextmanager
    def implicit_method(self, name: str, flags: int, about: int = -1) -> Iterator[ScopeFacts]:
        """Add a method that has no source. A call of it refers to the symbol `about`, if given."""
        index = self.out.new_scope(ScopeKind.FUNCTION, flags=flags | Flag.OVERLOAD)
        self.out.bind(name, e.Declared(index), space=e.METHOD, definition=about)
        with self.body(index) as scope:
            scope.result = e.UNKNOWN
            yield scope

    def repeat(self, nodes: Sequence[Node]) -> None:
        """Lower the parts of a loop that run each time round."""
        if nodes:
            self.frame.loops.append(nodes[0].start_byte)
            for each in nodes:
                self.statement(each)
            self.frame.loops.pop()

    def declare(
        self,
        name: str,
        at: int,
        value: e.Expression | None,
        declared: e.Expression | None,
        end: int = e.END,
    ) -> int:
        """Bind a parameter or a local variable from a position on."""
        self.frame.locals.declare(name, Local(self.out.scope, at))
        return self.out.bind(name, value, annotation=declared, at=at, end=end, space=e.VALUE)

    def place(self, node: Node | None) -> e.Expression:
        """What is assigned to, in a form that may stand in the facts more than once."""
        place, share = self.expression(node), self.out.share
        if isinstance(place, e.Member):
            return e.Member(share(place.base), place.name, place.line, place.space)
        if isinstance(place, e.Element):
            arguments = tuple([share(each) for each in place.arguments])
            return e.Element(share(place.base), place.protocol, arguments=arguments)
        return place

    def write(self, assignment: Node, place: e.Expression, value: e.Expression) -> e.Expression:
        """Record a write to a `place`, and give what the assignment is worth as an expression."""
        if isinstance(place, e.Name) and place.name in self.frame.locals:
            self._reassign(assignment, place.name, value)
            place = e.Name(place.name, place.scope, assignment.end_byte, space=e.VALUE)
        elif isinstance(place, e.Name | e.Member):
            target = place.base if isinstance(place, e.Member) else self.holder_of(place.name)
            self.store(target, place.name, value, place.line)
        elif isinstance(place, e.Element):
            self.out.store(place.base, e.Unknown(place.arguments), value, line_of(assignment))
        else:
            return e.Unknown((place, value))
        return e.UNKNOWN if is_statement(assignment) else place

    def store(self, target: e.Expression, member: str, value: e.Expression, line: int) -> None:
        self.out.store(target, e.Literal("String", member), value, line)

    def store_parameter(self, cls: int, name: str, line: int) -> None:
        """`this.name = name`, in an implicit method."""
        self.store(e.Self(cls), name, e.Name(name, self.out.scope, space=e.VALUE), line)

    def _reassign(self, node: Node, name: str, value: e.Expression) -> None:
        """A variable takes a new value and keeps its type.

        The old value is hidden only in the rest of the block whose statement the assignment is.
        """
        local = self.frame.locals[name]
        around = node.parent.parent if node.parent and is_statement(node) else None
        end = around.end_byte if around and around.type in self.sequences else node.end_byte
        self.out.bind(
            name,
            value,
            annotation=e.TypeOf(e.Name(name, local.scope, local.at, space=e.VALUE)),
            scope=local.scope,
            at=node.end_byte,
            end=end,
            resumes=end,
            loop=next((start for start in self.frame.loops if start > local.at), e.END),
            space=e.VALUE,
        )
