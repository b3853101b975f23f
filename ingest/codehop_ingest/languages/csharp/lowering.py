"""The C# front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from codehop_ingest.expressions import (
    UNKNOWN,
    Cast,
    Element,
    Expression,
    Member,
    Name,
    Self,
    TypeOf,
)
from codehop_ingest.facts import FileFacts, Linkage, ScopeFacts, ScopeKind
from codehop_ingest.languages.blocks import BlockLowering
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.csharp import (
    calls,
    classes,
    creation,
    linq,
    methods,
    namespaces,
    operators,
    patterns,
    properties,
    statements,
    values,
    variables,
)
from codehop_ingest.languages.csharp.declarations import drop_needless_overloads
from codehop_ingest.languages.csharp.nodes import operands_of
from codehop_ingest.languages.csharp.parsing import parse_csharp
from codehop_ingest.languages.csharp.spaces import ANY, ARRAY, INDEXER, SETS_ITEM, TOP_LEVEL
from codehop_ingest.languages.csharp.types import builtin
from codehop_ingest.languages.syntax import syntax_problems

_STATEMENTS = (
    statements.STATEMENTS
    | classes.STATEMENTS
    | methods.STATEMENTS
    | namespaces.STATEMENTS
    | patterns.STATEMENTS
    | properties.STATEMENTS
    | variables.STATEMENTS
)
_EXPRESSIONS = (
    values.EXPRESSIONS
    | calls.EXPRESSIONS
    | creation.EXPRESSIONS
    | methods.EXPRESSIONS
    | operators.EXPRESSIONS
    | patterns.EXPRESSIONS
    | linq.EXPRESSIONS
    | variables.EXPRESSIONS
)
_TEST_PATH = re.compile(
    r"(^|[/._-])([tT]ests?|[A-Z]\w*Tests|UnitTest|Specs)(\.[\w.]+)?/|Tests\.cs$"
)


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a C# file."""
    root, unread = parse_csharp(source)
    file = Lowering(FactsBuilder(path, "csharp", source))
    facts = file.out.facts
    facts.problems, facts.is_test = syntax_problems(root), bool(_TEST_PATH.search(path))
    facts.package = namespaces.common_namespace(root)
    if any(each.type == "global_statement" for each in root.named_children):
        file.declare(TOP_LEVEL, 0, None, builtin(ARRAY, builtin("String")))
    file.statements(root)
    for word, line in unread.items():
        # Code that could not be read may use any member or type that it names.
        file.out.evaluate(Member(UNKNOWN, word, line))
        file.out.evaluate(Name(word, file.innermost_namespace, line=line, space=ANY))
    facts.linkages = tuple(file.linkages)
    drop_needless_overloads(facts.definitions)
    return facts


class Lowering(BlockLowering):
    sequences = ("block", "switch_section")

    def __init__(self, out: FactsBuilder) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.namespace = ""
        self.classes: list[classes.EnclosingType] = []
        """The types around the current code, outermost first."""
        self.linkages: list[Linkage] = []
        self.tested: list[Expression] = []
        """What stands before each `?.` whose member is still to be lowered."""
        self.extended: Node | None = None
        """The receiver of the extension block around the current code."""

    @property
    def innermost_namespace(self) -> int:
        scopes = self.out.facts.scopes
        return max(index for index, each in enumerate(scopes) if each.kind is ScopeKind.MODULE)

    def expressions(self, node: Node | None) -> tuple[Expression, ...]:
        return tuple([self.expression(child) for child in operands_of(node)])

    def holder_of(self, field: str) -> Expression:
        """A member that no type here declares is inherited, or in another part."""
        around = self.classes[::-1]
        holders = [each for each in around if field in each.member_names] or around
        return Self(holders[0].scope) if holders else UNKNOWN

    @contextmanager
    def body(self, index: int) -> Iterator[ScopeFacts]:
        """A function may assign to the variables around it."""
        outer, mark = self.frame.locals, self.frame.locals.mark()
        with super().body(index) as scope:
            if scope.kind is ScopeKind.FUNCTION:
                self.frame.locals = outer
            yield scope
        outer.restore(mark)

    def set_element(
        self, container: Expression, keys: tuple[Expression, ...], value: Expression, line: int
    ) -> None:
        """`container[keys] = value` runs an indexer's setter, and fills the container."""
        container = self.out.share(container)
        held = TypeOf(Element(container, INDEXER, arguments=(UNKNOWN,) * len(keys)))
        arguments = (*keys, Cast(held, value, hint=True))
        self.out.evaluate(Element(container, SETS_ITEM, line, arguments=arguments))
