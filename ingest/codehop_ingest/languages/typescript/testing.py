"""Recognizes test files, and makes symbols of `describe(...)` and `it(...)` blocks."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.facts import Definition
from codehop_ingest.languages.syntax import one_line, text_in, text_of
from codehop_ingest.languages.typescript.nodes import FUNCTIONS, child_in, dotted
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

FRAMEWORKS = frozenset(
    {"@jest/globals", "@playwright/test", "ava", "bun:test", "mocha", "node:test", "tap", "vitest"}
)
# A nested folder named `testing` is as often a library's support for its users' tests.
_TEST_FILE = re.compile(
    r"^(spec|e2e|cypress)/|(^|/)(tests?|__tests__|__mocks__)/"
    r"|(^|[./_-])(test|spec|test-d|cy)\.[cm]?[jt]sx?$"
)
_BLOCK = re.compile(
    r"(?:[xf]?(?:describe|it)|x?test|suite|context|specify|Deno\.test|QUnit\.(?:test|module))"
    r"(?:\.(?:only|skip|each|for|concurrent|sequential|serial|parallel|failing|fails|fixme|todo"
    r"|skipIf|runIf|describe))*"
)
_GROUP = re.compile("describe|suite|context|module")
# A body that is named, or wrapped as in `fakeAsync(() => ...)`.
_INDIRECT_BODIES = ("identifier", "member_expression", "call_expression")


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.search(path))


def declares_tests(root: Node) -> bool:
    """Whether top-level code calls a runner. Its settings may give test files any name."""
    statements = root.named_children
    declared = (each.child_by_field_name("declaration") or each for each in statements)
    own = {text_in(each, "name") for each in declared if each.type == "function_declaration"}
    for statement in (each for each in statements if each.type == "expression_statement"):
        call = callee = statement.named_children[0]
        while callee.type == "call_expression":
            callee = child_in(callee, "function")
        if call is callee or (name := dotted(callee).partition(".")[0]) in own:
            continue
        if name in ("describe", "it", "test") and _BLOCK.fullmatch(dotted(callee)):
            kinds = [each.type for each in child_in(call, "arguments").named_children]
            if len(kinds) > 1 and kinds[0].endswith("string") and kinds[1] in FUNCTIONS:
                return True
    return False


def is_case(definition: Definition) -> bool:
    """Whether a symbol is one test, and no group of tests."""
    callee = _BLOCK.match(definition.signature) if definition.is_test else None
    return callee is not None and not _GROUP.search(callee[0])


def name_block(file: Lowering, call: Node, callee: Node, arguments: list[Node]) -> list[Node]:
    """Make `it("title", ...)` or the like a test symbol, and give the arguments left to lower."""
    if len(arguments) < 2 or not (file.out.facts.is_test or file.has_tests):
        return arguments
    while callee.type == "call_expression":
        callee = child_in(callee, "function")
    if not _BLOCK.fullmatch(dotted(callee)):
        return arguments
    is_quoted = arguments[0].type in ("string", "template_string")
    title = text_of(arguments[0])[1:-1] if is_quoted else text_of(arguments[0])
    name = one_line(re.sub(r"\\(['\"`\\])", r"\1", title)) or "(untitled)"
    naming = Naming(name, "Function", arguments[0], call, is_test=True)
    if body := next((each for each in arguments[1:] if each.type in FUNCTIONS), None):
        file.namings[body.id] = naming
    elif is_quoted and arguments[1].type in _INDIRECT_BODIES:
        symbol = file.define(naming, arguments[1])
        with file.out.block(symbol):
            file.out.evaluate(file.expression(arguments[1]))
        return [arguments[0], *arguments[2:]]
    return arguments
