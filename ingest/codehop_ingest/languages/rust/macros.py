"""Lowers the uses of macros. A use is a call, with the values among its tokens as arguments."""

from __future__ import annotations

import re
from posixpath import basename
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.rust import prelude, spaces
from codehop_ingest.languages.rust.control_flow import arms_of
from codehop_ingest.languages.rust.functions import function_body
from codehop_ingest.languages.rust.paths import last_name, lower_path, name_of, value_named
from codehop_ingest.languages.rust.tokens import contents_of, inside, mention_of, split, values_of
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import children_of, end_line_of, has_token, line_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_CAPTURE = re.compile(r"\{\{|\{([A-Za-z_]\w*)[:}]")
_DIVERGING = frozenset({"bail", "panic", "todo", "unimplemented", "unreachable"})
_MATCHING = frozenset({"matches", "assert_matches", "debug_assert_matches"})
_QUOTING = re.compile(r"(\w+_)?quote(_\w+)?|stringify")
_WITHOUT_CODE = frozenset({"cfg", "compile_error", "env", "option_env"})
_MAKES_NO_TESTS = re.compile(r"bitflags|cfg_if|criterion_\w+|include|lazy_static|thread_local")
_TEST_FILES = ("test.rs", "tests.rs")
_RESULTS = {"format": "String", "matches": "bool", "concat": "str", "stringify": "str"}


def _invocation(file: Lowering, node: Node) -> e.Expression:
    path, tree = node.child_by_field_name("macro"), children_of(node)[-1:]
    if path is None or not tree:
        return e.UNKNOWN
    name, out = last_name(path), file.out
    callee, first_binding = lower_path(file, path, spaces.MACROS), len(out.facts.bindings)
    arguments = _arguments(file, node, name, tree[0])
    if name == "thread_local":
        _make_thread_local(file, first_binding)
    if name == "vec":
        return e.Collection("Vec", (_items(file, tree[0], arguments),))
    if name in ("try", "dbg") and len(arguments) == 1:
        return arguments[0] if name == "dbg" else e.Element(arguments[0], prelude.HELD)
    arguments += _captured(file, arguments, node)
    if name in ("write", "writeln") and len(arguments) > 1:
        method = e.Member(arguments[0], "write_fmt", space=e.METHOD)
        arguments = [e.Call(method, tuple(arguments[1:]), line_of(node), kind=e.CallKind.IMPLICIT)]
    call = e.Call(callee, tuple(arguments), line_of(node))
    if name == "ready" and len(arguments) == 1:
        polled = out.share(arguments[0])
        out.evaluate(e.Call(callee, (polled,), line_of(node)))
        return e.Element(polled, prelude.variant_field("Ready", 0))
    if name in _DIVERGING:
        out.evaluate(call)
        return e.NULL
    return e.Cast(builtin(_RESULTS[name]), call) if name in _RESULTS else call


def _arguments(file: Lowering, node: Node, name: str, tree: Node) -> list[e.Expression]:
    if name in _WITHOUT_CODE:
        return []
    if _QUOTING.fullmatch(name):
        return [mention_of(tree)]
    if name in _MATCHING and (found := _matched(file, node, tree)):
        return found
    return contents_of(file, tree)


def _matched(file: Lowering, node: Node, tree: Node) -> list[e.Expression]:
    runs = split(inside(tree), ",")
    root = file.source.match(node, runs[1]) if len(runs) > 1 else None
    matches = [each for statement in children_of(root) for each in children_of(statement)]
    if not matches:
        return []
    subject = file.out.share(e.either(values_of(file, runs[0]) or [e.UNKNOWN]))
    file.out.evaluate(arms_of(file, matches[0], subject))
    return [subject, *(value for run in runs[2:] for value in values_of(file, run))]


def _items(file: Lowering, tree: Node, values: list[e.Expression]) -> e.Expression:
    """The items of `vec![a, b]` or `vec![a; count]`."""
    if len(values) == 2 and has_token(tree, ";"):
        file.out.evaluate(e.Unknown((values.pop(),)))
    return e.either(values)


def _captured(file: Lowering, arguments: list[e.Expression], node: Node) -> list[e.Expression]:
    """The variables and constants that a format string names, as in `"{total}"`."""
    texts = [each.text for each in arguments if type(each) is e.Literal and "{" in each.text]
    names = dict.fromkeys(name for text in texts for name in _CAPTURE.findall(text))
    return [
        value_named(file, name, node) for name in names if name in file.locals or name.isupper()
    ]


def _make_thread_local(file: Lowering, first_binding: int) -> None:
    for binding in file.out.facts.bindings[first_binding:]:
        if binding.scope == file.out.scope and binding.annotation is not None:
            binding.annotation = builtin("LocalKey", binding.annotation)


def _statement(file: Lowering, node: Node) -> None:
    """Among tests, a macro that declares nothing in plain words is taken to make tests."""
    out, name = file.out, _name_of_tests(file, node)
    if not name:
        out.evaluate(_invocation(file, node))
        return
    signature = f"{last_name(node.child_by_field_name('macro'))}!"
    first, last = line_of(node), end_line_of(node)
    definition = out.define(f"{name}!", "Function", first, last, signature=signature, is_test=True)
    with function_body(file, out.new_scope(ScopeKind.FUNCTION, definition)):
        out.evaluate(_invocation(file, node))


def _name_of_tests(file: Lowering, node: Node) -> str:
    """The likely name of the first test that a macro makes: its first word that is no key."""
    facts, macro = file.out.facts, last_name(node.child_by_field_name("macro"))
    is_among_tests = file.place.is_test or facts.is_test or basename(facts.path) in _TEST_FILES
    if not is_among_tests or facts.scopes[file.out.scope].kind is not ScopeKind.MODULE:
        return ""
    tokens = inside(children_of(node)[-1])
    if file.macro_depth or not tokens or _MAKES_NO_TESTS.fullmatch(macro):
        return ""
    root = file.source.statements(tokens)
    if any(each.type.endswith(("_item", "_declaration")) for each in children_of(root)):
        return ""
    following = [each.type for each in tokens[1:]] + [""]
    words = (t for t, after in zip(tokens, following, strict=True) if after != ":")
    return next((name_of(each) for each in words if each.type == "identifier"), macro)


STATEMENTS = {"macro_invocation": _statement}
EXPRESSIONS = {"macro_invocation": _invocation}
