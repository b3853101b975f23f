"""Type narrowing: what `isinstance` and type guards show in each branch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Call, Expression, Guarded, Member, Name, TypeOf, either
from codehop_ingest.languages.builder import Narrowing
from codehop_ingest.languages.syntax import children_in, children_of, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

_DEEPEST = 12
_JUMPS = {"return_statement", "raise_statement", "continue_statement", "break_statement"}


def narrowings(file: Lowering, test: Node | None, holds: bool, depth: int = 0) -> list[Narrowing]:
    """What is known where a test came out as `holds`."""
    if test is None or depth > _DEEPEST:
        return []
    if test.type in ("not_operator", "parenthesized_expression"):
        holds = holds != (test.type == "not_operator")
    elif test.type == "call":
        return _by_call(file, test, holds)
    elif test.type != "boolean_operator" or holds != (text_in(test, "operator") == "and"):
        return []
    return [each for part in children_of(test) for each in narrowings(file, part, holds, depth + 1)]


def last_jump(block: Node | None) -> str:
    """The kind of statement by which a block ends elsewhere than at its end; else ""."""
    last = children_of(block)[-1:]
    return last[0].type if last and last[0].type in _JUMPS else ""


def _by_call(file: Lowering, test: Node, holds: bool) -> list[Narrowing]:
    function = test.child_by_field_name("function")
    arguments = children_in(test, "arguments")
    if function is None or not arguments:
        return []
    subject = arguments[0].child_by_field_name("name") or arguments[0]
    if subject.type not in ("identifier", "attribute") or arguments[0].type == "keyword_argument":
        return []
    name = text_of(function)
    if name in ("isinstance", "issubclass") and len(arguments) == 2:
        classes = either(_classes(file, arguments[1]))
        shown = classes if name == "isinstance" else TypeOf(classes)
        return [Narrowing(text_of(subject), shown, negated=not holds)]
    if holds and len(arguments) == 1 and function.type == "identifier":
        return [Narrowing(text_of(subject), Guarded(Call(either(_classes(file, function)))))]
    return []


def _classes(file: Lowering, node: Node) -> list[Expression]:
    """The names in a tuple or union. The rest is left out, so that nothing is lowered twice."""
    if node.type == "identifier":
        return [Name(text_of(node), file.out.scope, node.start_byte)]
    parts = children_of(node)
    if node.type == "attribute":
        return [Member(base, text_of(parts[-1])) for base in _classes(file, parts[0])]
    if node.type in ("tuple", "binary_operator", "parenthesized_expression"):
        return [each for part in parts for each in _classes(file, part)]
    return []
