"""Recognizes test files, and lowers their fixtures and the programs that they hold as text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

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
from codehop_ingest.languages.syntax import children_in, first_child, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

# A nested folder named `test` or `testing` is as often a library's support for its users' tests.
_TEST_FILE = re.compile(r"^test(ing)?/|(^|/)(tests/|(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)")
_REQUESTS = (".usefixtures", ".getfixturevalue")
_IMPORT = re.compile(r"(?:^|;)[ \t]*+(?:from [\w.]++ )?import ([\w., ]++)(?=$|;)", re.MULTILINE)
_CALL = re.compile(r"(?<![\w.])([\w.]++)\(")


class Decorator(NamedTuple):
    name: str
    """The last part of its dotted name, through imports."""
    node: Node


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.search(path))


def fixture_names(name: str, decorators: list[Decorator]) -> list[str]:
    """The name under which a function is a fixture, if it is one."""
    calls = [each.node for each in decorators if each.name == "fixture"]
    for argument in children_in(calls[0], "arguments") if calls else ():
        if text_in(argument, "name") == "name":
            return [string_value(argument.child_by_field_name("value")) or name]
    return [name] if calls else []


def injected(
    file: Lowering, name: str, decorators: list[Decorator], names: list[Node]
) -> dict[str, Expression]:
    """The values that pytest gives to the parameters of a test or a fixture."""
    own, scope = fixture_names(name, decorators), file.out.scope
    if not own and not (file.out.facts.is_test and name.startswith("test")):
        return {}
    tables = [each.node for each in decorators if each.name == "parametrize"]
    given = {
        part.strip()
        for table in tables
        for joined in string_values(first_child(table.child_by_field_name("arguments"))) or ()
        for part in joined.split(",")
    }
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
            for name in filter(None, map(string_value, children_in(call, "arguments"))):
                file.out.evaluate(Name(name, file.out.scope, line=file.line(call), space=INJECTED))


def call_from_text(file: Lowering, text: str, line: int) -> None:
    """A test may write out or run a program that it holds in a string.

    What that calls of its imports becomes an unresolved call, since its scope is not the file's.
    """
    text = text.replace("\\n", "\n")
    imported = {word for names in _IMPORT.findall(text) for word in re.findall(r"\w+", names)}
    for called in dict.fromkeys(_CALL.findall(text)) if imported else ():
        names = called.split(".")
        if names[0] in imported and names[-1]:
            file.out.evaluate(Call(Name(names[-1], BEYOND_FILE, line=line), line=line))
