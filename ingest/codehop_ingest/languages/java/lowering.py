"""The state of one Java file's lowering, and the handlers for its kinds of node."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from codehop_ingest.expressions import Expression
from codehop_ingest.facts import FileFacts, Scope, ScopeKind
from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.java import (
    calls,
    classes,
    methods,
    names,
    operators,
    patterns,
    statements,
    values,
    variables,
)
from codehop_ingest.languages.java.parsing import parse_java
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.syntax import syntax_problems

_STATEMENTS = (
    statements.STATEMENTS
    | classes.STATEMENTS
    | methods.STATEMENTS
    | names.STATEMENTS
    | variables.STATEMENTS
)
_EXPRESSIONS = (
    values.EXPRESSIONS
    | calls.EXPRESSIONS
    | names.EXPRESSIONS
    | operators.EXPRESSIONS
    | patterns.EXPRESSIONS
    | variables.EXPRESSIONS
)
_SOURCE_SET = re.compile(r"(?:^|/)src/(\w+)/java\d*/")
_TEST_SET = re.compile(r"^it$|^test|Test")
_TEST_PATH = re.compile(r"(^|/)((java)?tests?/|Test[A-Z]\w*\.java$)|(Tests?|[a-z]IT)\.java$")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a Java file."""
    root = parse_java(source)
    lowering = Lowering(FactsBuilder(path, "java", source))
    facts = lowering.out.facts
    facts.problems, facts.is_test = syntax_problems(root), _is_test_file(path)
    lowering.statements(root)
    return facts


@dataclass
class Frame:
    """What is gathered while one method, lambda or class body is lowered."""

    returns: list[Expression] = field(default_factory=list)
    yields: list[Expression] = field(default_factory=list)
    """The values of the innermost switch."""
    loops: list[int] = field(default_factory=list)
    """Where each loop around the current code starts, outermost first."""
    locals: dict[str, variables.Local] = field(default_factory=dict)


class Lowering(BaseLowering):
    def __init__(self, out: FactsBuilder) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.frame = Frame()
        self.classes: list[classes.Enclosing] = []
        """The classes around the current code, outermost first."""
        self.package_roots = {"java", "javax"}
        """The first words of the packages that the file is known to use."""
        self.variable_names: set[str] = set()
        """Every variable declared so far, since one hides a package of its name."""
        self.initialized = ""
        """The field whose initial value is being lowered, if one is."""

    @contextmanager
    def block(self) -> Iterator[None]:
        """Lower code whose variables end with it."""
        outer = self.frame.locals
        self.frame.locals = dict(outer)
        with self.out.inside(self.out.new_scope(ScopeKind.BLOCK)):
            yield
        self.frame.locals = outer

    @contextmanager
    def body(self, index: int) -> Iterator[Scope]:
        """Lower the inside of a method, lambda or class."""
        outer, initialized = self.frame, self.initialized
        self.frame, self.initialized = Frame(), ""
        with self.out.inside(index) as scope:
            yield scope
        self.frame, self.initialized = outer, initialized


def _is_test_file(path: str) -> bool:
    """A Maven or Gradle source set says so. Without one, folder and file names do."""
    source_set = _SOURCE_SET.search(path)
    return bool(_TEST_SET.search(source_set[1]) if source_set else _TEST_PATH.search(path))
