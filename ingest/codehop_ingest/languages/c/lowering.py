"""The C and C++ front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from codehop_ingest.expressions import END, Imported
from codehop_ingest.facts import Definition, FileFacts, Linkage, ScopeFacts, ScopeKind
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.c import (
    calls,
    classes,
    declarations,
    functions,
    macros,
    namespaces,
    operators,
    statements,
    templates,
    values,
)
from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.parsing import CPP, parse_file
from codehop_ingest.languages.c.state import Frame, Place
from codehop_ingest.languages.c.testing import TEST_PATH
from codehop_ingest.languages.c.unparsed import lower_tokens
from codehop_ingest.languages.c.vocabulary import NAMESPACE
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.syntax import line_of, syntax_problems

_STATEMENTS = (
    statements.STATEMENTS
    | classes.STATEMENTS
    | declarations.STATEMENTS
    | functions.STATEMENTS
    | namespaces.STATEMENTS
    | templates.STATEMENTS
)
_EXPRESSIONS = values.EXPRESSIONS | calls.EXPRESSIONS | operators.EXPRESSIONS


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a C or C++ file."""
    root, language, edits = parse_file(path, source)
    out = FactsBuilder(path, language, source)
    file, facts = Lowering(out, edits), out.facts
    unread = [f"syntax error at line {line}" for line in sorted(edits.unread_lines)[:3]]
    facts.problems, facts.is_test = unread + syntax_problems(root), bool(TEST_PATH.search(path))
    facts.includes = tuple([specifier for specifier, _ in edits.includes])
    for specifier, line in edits.includes:
        out.evaluate(Imported(specifier, line))
    for name in edits.run_by_loader:
        out.evaluate(lower_tokens([name], 0))
    file.statement(root)
    file.lower_removed(END)
    functions.disambiguate_overloads(file)
    facts.linkages = tuple(file.linkages)
    return facts


class Lowering(BaseLowering):
    def __init__(self, out: FactsBuilder, edits: SourceEdits) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.edits, self.is_cpp = edits, out.facts.language == CPP
        self.place, self.frame = Place(), Frame()
        self.is_private = False
        self.templates: list[list[Node]] = []
        """The parameters of each `template<…>` for the next declaration, outermost first."""
        self.linkages: list[Linkage] = []
        self.overloads: list[tuple[Definition, str, str]] = []
        """Each function with its qualified name and what tells it from others of that name."""
        self.extensions: dict[tuple[int, str], int] = {}
        self._fragments = sorted(
            (each for each in self.edits.fragments if each.tokens), key=lambda f: -f.tokens[0].start
        )
        self._macros = self.edits.macros[::-1]

    def statement(self, node: Node | None) -> None:
        if node is not None:
            self.lower_removed(line_of(node) - (not self.is_in_code))
        super().statement(node)

    def lower_removed(self, line: int) -> None:
        """Lower what was taken out of the text up to a line, as part of the current scope."""
        while self._macros and self._macros[-1].name.line <= line:
            macros.define(self, self._macros.pop())
        while self._fragments and self._fragments[-1].tokens[0].line <= line:
            tokens, runs = self._fragments.pop()
            self.out.evaluate(lower_tokens(tokens, self.out.scope, runs=runs))

    @property
    def is_in_code(self) -> bool:
        return self.out.facts.scopes[self.place.scope].kind is ScopeKind.FUNCTION

    @property
    def is_in_class(self) -> bool:
        return self.place.scope == self.place.cls

    def qualified(self, name: str) -> str:
        return NAMESPACE.join((*self.place.names, name))

    @contextmanager
    def block(self) -> Iterator[None]:
        """Lower code whose variables end with it."""
        outer = dict(self.frame.constancy)
        with self.out.block():
            yield
        self.frame.constancy = outer

    @contextmanager
    def entered(self, place: Place, frame: Frame | None = None) -> Iterator[ScopeFacts]:
        """Lower the inside of a namespace, class or function."""
        outer = self.place, self.frame, self.is_private
        self.place, self.frame, self.is_private = place, frame or Frame(), False
        with self.out.inside(place.scope) as scope:
            yield scope
        self.place, self.frame, self.is_private = outer
