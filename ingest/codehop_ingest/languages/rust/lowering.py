"""The Rust front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import VALUE, Expression
from codehop_ingest.facts import FileFacts, ScopeFacts, ScopeKind
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.locals import Locals
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.rust import (
    calls,
    control_flow,
    data_types,
    declarations,
    functions,
    imports,
    macro_rules,
    macros,
    operators,
    paths,
    traits,
    types,
    values,
    variables,
)
from codehop_ingest.languages.rust.attributes import Attribute, inner_doc, is_test_only
from codehop_ingest.languages.rust.parsing import SourceText, parse_rust
from codehop_ingest.languages.syntax import syntax_problems

_STATEMENTS = (
    control_flow.STATEMENTS
    | data_types.STATEMENTS
    | functions.STATEMENTS
    | imports.STATEMENTS
    | macros.STATEMENTS
    | macro_rules.STATEMENTS
    | traits.STATEMENTS
    | variables.STATEMENTS
)
_EXPRESSIONS = (
    calls.EXPRESSIONS
    | control_flow.EXPRESSIONS
    | functions.EXPRESSIONS
    | macros.EXPRESSIONS
    | operators.EXPRESSIONS
    | paths.EXPRESSIONS
    | values.EXPRESSIONS
    | variables.EXPRESSIONS
)
_TEST_PATH = re.compile(r"(^|/)(tests|benches)/(?!(.*/)?src/)")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a Rust file."""
    root, text = parse_rust(source)
    file = Lowering(FactsBuilder(path, "rust", source), text)
    facts = file.out.facts
    facts.problems, facts.doc = syntax_problems(root), inner_doc(root)
    facts.is_test = bool(_TEST_PATH.search(path)) or is_test_only(root)
    # A path passes through modules that the importer does not depend on, as it does in a package.
    facts.package = "crate"
    file.statements(root)
    imports.finish(file)
    declarations.disambiguate_members(file)
    return facts


@dataclass
class Frame:
    """What is gathered while one function or closure is lowered."""

    returned_type: Node | None = None
    error_type: Expression | None = None
    """The type of the errors that it returns, once a `?` has needed it."""
    returns: list[Expression] = field(default_factory=list)
    breaks: list[Expression] = field(default_factory=list)
    """The values that leave the innermost `loop`."""


class Local(NamedTuple):
    scope: int
    at: int
    is_open: bool
    """Its declaration leaves its type, or that of its contents, to what is put in it later."""


class Place(NamedTuple):
    """The context of the items that are being lowered: their module, and their `impl` or trait."""

    modules: tuple[tuple[str, int], ...] = ()
    """The folder and the scope of each inline module, outermost first."""
    qualifier: str = ""
    """What goes before the items' names in their ids."""
    is_test: bool = False
    shares_macros: bool = False
    owner: int = -1
    """The scope of the trait or `impl` whose body this is."""
    trait: str = ""
    """The trait that the `impl` is of, as it is written."""
    associated: frozenset[str] = frozenset()
    """The types that the trait or `impl` declares."""
    attributes: tuple[Attribute, ...] = ()
    """Those of the `impl` or module, which may do to each function in it as its own would."""


class Lowering(BaseLowering):
    def __init__(self, out: FactsBuilder, source: SourceText) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.source = source
        self.frame, self.place = Frame(), Place()
        self.locals: Locals[Local] = Locals()
        self.uses: list[imports.UseLeaf] = []
        """They are bound last, since a path may start with a name that is declared below it."""
        self.expected: dict[int, Expression] = {}
        """By node: the type that the code around a call wants of it."""
        self.holes: list[Expression] = []
        """What each further `_` in a type stands for."""
        self.traits_of: dict[int, str] = {}
        """By definition: the trait that a member implements."""
        self.in_template = False
        """Whether this is the body of a macro, which declares nothing until it is used."""
        self.macro_depth = 0

    def type(self, node: Node | None) -> Expression:
        return types.lower_type(self, node)

    def declare(
        self,
        name: str,
        value: Expression | None,
        at: int,
        annotation: Expression | None = None,
        is_open: bool = False,
    ) -> int:
        """Bind a new variable from `at` on, where it hides any other of its name."""
        self.locals.declare(name, Local(self.out.scope, at, is_open))
        return self.out.bind(name, value, at=at, annotation=annotation, space=VALUE)

    def without_edges(self) -> AbstractContextManager[None]:
        """Lower a type or a path that stands elsewhere too, so that it makes no edges."""
        return self.at_line(0)

    @contextmanager
    def inside(self, index: int, place: Place | None = None) -> Iterator[ScopeFacts]:
        """Make a scope the current one. Its variables end with it."""
        outer, mark = (self.locals, self.place), self.locals.mark()
        self.place = place or self.place
        with self.out.inside(index) as scope:
            yield scope
        self.locals, self.place = outer
        self.locals.restore(mark)

    def block(self) -> AbstractContextManager[ScopeFacts]:
        return self.inside(self.out.new_scope(ScopeKind.BLOCK))
