"""Recognizes test files, and lowers pytest's injection of fixtures by parameter name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    BEYOND_FILE,
    INJECTED,
    Call,
    CallKind,
    Element,
    Expression,
    Name,
)
from codehop_ingest.languages.python.strings import string_value, string_values
from codehop_ingest.languages.syntax import children_in, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

# A nested folder named `test` or `testing` is as often a library's support for its users' tests.
_TEST_FILE = re.compile(r"^test(ing)?/|(^|/)(tests/|(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)")
_REQUESTS = (".usefixtures", ".getfixturevalue")


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.search(path))


def fixture_names(name: str, decorators: list[str], decorator_nodes: list[Node]) -> list[str]:
    """The name under which a function is a fixture, if it is one."""
    if "fixture" not in decorators:
        return []
    for argument in _arguments(decorator_nodes[decorators.index("fixture")]):
        if text_in(argument, "name") == "name":
            return [string_value(argument.child_by_field_name("value")) or name]
    return [name]


def injected(
    file: Lowering, name: str, decorators: list[str], decorator_nodes: list[Node], names: list[Node]
) -> dict[str, Expression]:
    """The values that pytest gives to the parameters of a test or a fixture."""
    if not _takes_fixtures(file, name, decorators):
        return {}
    given = {
        part.strip()
        for listed in _first_arguments("parametrize", decorators, decorator_nodes)
        for joined in string_values(listed) or ()
        for part in joined.split(",")
    }
    own, scope = fixture_names(name, decorators, decorator_nodes), file.out.scope
    values: dict[str, Expression] = {}
    for node in names:
        wanted = text_of(node)
        if wanted not in given:
            # A fixture that asks for its own name gets the one that it overrides.
            start = scope if wanted not in own else 0 if scope else BEYOND_FILE
            fixture = Name(wanted, start, line=file.line(node), space=INJECTED)
            values[wanted] = Element(Call(fixture, kind=CallKind.SILENT), "fixture")
    return values


def use_fixtures(file: Lowering, calls: list[Node]) -> None:
    """Refer to the fixtures that `usefixtures` or `getfixturevalue` names in any of some calls."""
    for call in calls:
        if file.dotted(call.child_by_field_name("function")).endswith(_REQUESTS):
            for name in filter(None, map(string_value, _arguments(call))):
                file.out.evaluate(Name(name, file.out.scope, line=file.line(call), space=INJECTED))


def _takes_fixtures(file: Lowering, name: str, decorators: list[str]) -> bool:
    return "fixture" in decorators or (file.out.facts.is_test and name.startswith("test"))


def _arguments(decorator_node: Node) -> list[Node]:
    return children_in(decorator_node, "arguments")


def _first_arguments(wanted: str, decorators: list[str], decorator_nodes: list[Node]) -> list[Node]:
    pairs = zip(decorators, decorator_nodes, strict=True)
    return [
        first
        for name, decorator_node in pairs
        if name == wanted
        for first in _arguments(decorator_node)[:1]
    ]
