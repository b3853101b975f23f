"""Type narrowing: what `instanceof`, `typeof`, tags and type guards show in each branch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Call, Guarded, Having, Member, either
from codehop_ingest.languages.builder import Narrowing
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import children_of, last_inside, text_in, text_of
from codehop_ingest.languages.typescript.nodes import (
    arguments_of,
    child_in,
    dotted,
    string_value,
    unwrapped,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_DEEPEST = 12
_EQUALS = {"===": True, "==": True, "!==": False, "!=": False}
_PRIMITIVES = {"string": "String", "number": "Number"}
_JUMPS = {"return_statement", "throw_statement", "continue_statement", "break_statement"}
_ASSERTIONS = {"assert", "assert.ok", "invariant"}


def narrowings(file: Lowering, test: Node | None, holds: bool, depth: int = 0) -> list[Narrowing]:
    """What is known where a test, which has been lowered, came out as `holds`."""
    if test is None or depth > _DEEPEST:
        return []
    test = unwrapped(test)
    if test.type == "call_expression":
        return _by_guard(file, test, holds)
    operator = text_in(test, "operator")
    if operator == "!":
        return narrowings(file, test.child_by_field_name("argument"), not holds, depth + 1)
    if operator == "instanceof" and test.id in file.tested:
        subject = dotted(test.child_by_field_name("left"))
        return [Narrowing(subject, file.tested[test.id], not holds)] if subject else []
    if operator in _EQUALS and not file.is_javascript:
        left, right = (unwrapped(child_in(test, side)) for side in ("left", "right"))
        tested, constant = (right, left) if left.type == "string" else (left, right)
        return by_constants(tested, [constant], holds == _EQUALS[operator])
    if operator == "in" and holds and not file.is_javascript:
        name, subject = string_value(child_in(test, "left")), dotted(child_in(test, "right"))
        return [Narrowing(subject, Having(name))] if name and subject else []
    if operator != ("&&" if holds else "||"):
        return []
    return [each for side in children_of(test) for each in narrowings(file, side, holds, depth + 1)]


def by_constants(tested: Node, constants: list[Node | None], holds: bool) -> list[Narrowing]:
    """What is known where a tag, as in `shape.kind`, or a `typeof` is one of some strings."""
    texts = [text for each in constants if (text := string_value(each)) is not None]
    if len(texts) < len(constants):
        return []
    if tested.type == "member_expression" and (subject := dotted(child_in(tested, "object"))):
        tag = Having(text_of(child_in(tested, "property")), tuple(texts))
        return [Narrowing(subject, tag, not holds)]
    is_typeof = text_in(tested, "operator") == "typeof"
    subject = dotted(tested.child_by_field_name("argument")) if is_typeof else ""
    if subject and _PRIMITIVES.keys() >= set(texts):
        classes = [builtin_type(_PRIMITIVES[each]) for each in texts]
        return [Narrowing(subject, either(classes), not holds)]
    return []


def asserted(file: Lowering, call: Node | None) -> list[Narrowing]:
    """What is known after a statement such as `assert(test)` or `assertIsUser(x)`."""
    if call is None or call.type != "call_expression":
        return []
    callee = dotted(child_in(call, "function"))
    if callee in _ASSERTIONS:
        return narrowings(file, next(iter(arguments_of(call)), None), holds=True)
    return _by_guard(file, call, holds=True) if callee.startswith("assert") else []


def jumps(statement: Node | None) -> bool:
    """Whether a statement ends elsewhere than at its end."""
    last = last_inside(statement, "statement_block", "else_clause")
    return last is not None and last.type in _JUMPS


def _by_guard(file: Lowering, test: Node, holds: bool) -> list[Narrowing]:
    call, arguments = file.tested.get(test.id), arguments_of(test)
    if arguments:
        subject = dotted(arguments[0])
    else:
        subject = dotted(child_in(test, "function")).rpartition(".")[0]
    if call is None or not subject:
        return []
    if isinstance(call, Call):
        if not arguments and not isinstance(call.callee, Member):
            return []
        # Under a name, so that what it narrows does not hold a copy of the call at each use.
        call = file.tested[test.id] = file.out.share(Guarded(call))
    return [Narrowing(subject, call, not holds)]
