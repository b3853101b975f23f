"""The Java front end's entry point, `extract`, and the state that its handlers share."""

from __future__ import annotations

import re

from codehop_ingest.expressions import UNKNOWN, Expression, Self
from codehop_ingest.facts import FileFacts
from codehop_ingest.languages.blocks import BlockLowering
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


class Lowering(BlockLowering):
    sequences = ("block", "constructor_body", "switch_block_statement_group")

    def __init__(self, out: FactsBuilder) -> None:
        super().__init__(out, _STATEMENTS, _EXPRESSIONS)
        self.classes: list[classes.EnclosingClass] = []
        """The classes around the current code, outermost first."""
        self.package_roots = {"java", "javax"}
        """The first words of the packages that the file is known to use."""
        self.variable_names: set[str] = set()
        """Every variable declared so far, since one hides a package of its name."""

    def holder_of(self, field: str) -> Expression:
        """A field that no class here declares is inherited."""
        around = self.classes[::-1]
        declaring = [each for each in around if field in each.fields]
        inheriting = [each for each in around if each.superclass]
        holders = declaring or inheriting or around
        return Self(holders[0].scope) if holders else UNKNOWN


def _is_test_file(path: str) -> bool:
    """A Maven or Gradle source set says so. Without one, folder and file names do."""
    source_set = _SOURCE_SET.search(path)
    return bool(_TEST_SET.search(source_set[1]) if source_set else _TEST_PATH.search(path))
