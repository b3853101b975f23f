"""Lowers calls and constructions, among them those that are really syntax."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.literals import kept_text
from codehop_ingest.languages.syntax import children_of_type, first_child, text_of
from codehop_ingest.languages.typescript import (
    assignments,
    imports,
    patterns,
    prototypes,
    schemas,
    testing,
    types,
)
from codehop_ingest.languages.typescript.nodes import arguments_of, child_in, dotted, string_value
from codehop_ingest.languages.typescript.state import DEFAULT

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

# For each method that fills a container: its class, and how many arguments the method takes.
_FILLERS = {"push": ("Array", 1), "unshift": ("Array", 1), "add": ("Set", 1), "set": ("Map", 2)}
_NO_RECEIVER = {"this", "null", "undefined"}


def _call(file: Lowering, node: Node, function: Node | None = None) -> e.Expression:
    function = function or child_in(node, "function")
    if function.type in ("await_expression", "unary_expression") and function.named_child_count:
        # The grammar reads `await f<T>()` as `(await f)<T>()`.
        inner = _call(file, node, function.named_children[-1])
        is_awaited = function.type == "await_expression"
        return e.Element(inner, "await") if is_awaited else e.Unknown((inner,))
    text, nodes = dotted(function), arguments_of(node)
    if function.type == "import" or text == "require":
        specifier = string_value(nodes[0]) if nodes else None
        if specifier is not None:
            module = imports.module_of(file, specifier, node)
            if not text and node.parent is not None and node.parent.type == "arrow_function":
                # Whoever is given `() => import("./Page")` uses the default export.
                file.out.evaluate(e.Member(e.Imported(specifier), DEFAULT, file.line(node)))
            return module if text else e.Collection("Promise", (module,))
    if function.type == "super":
        return _with_arguments(file, _base_class(file), nodes, file.line(node), e.CallKind.DELEGATE)
    if function.type == "import":
        return e.Unknown(tuple(map(file.expression, nodes)))
    nodes = testing.name_block(file, node, function, nodes)
    schemas.note_hooks(file, text, nodes)
    callee = file.expression(function)
    line = callee.line if isinstance(callee, e.Member) else file.line(node)
    passes_receiver = nodes and nodes[0].type in _NO_RECEIVER
    if isinstance(callee, e.Member) and passes_receiver and callee.name in ("call", "apply"):
        return _call_with_receiver(file, callee, text, nodes)
    callee = types.applied(file, callee, node.child_by_field_name("type_arguments"))
    if (template := child_in(node, "arguments")).type == "template_string":
        values = children_of_type(template, "template_substitution")
        # Each value is read once, as an argument. The text has a gap in its place.
        pieces = "?".join(map(text_of, children_of_type(template, "string_fragment")))
        query = e.Literal("String", kept_text(pieces, 0))
        strings = e.Collection("Array", (e.Unknown((query,) if query.text else (), "String"),))
        return e.Call(callee, (strings, *(file.expression(first_child(v)) for v in values)), line)
    call = _with_arguments(file, callee, prototypes.called(file, text, nodes), line)
    if text == "Promise.all" and len(nodes) == 1 and isinstance(row := call.arguments[0], e.Row):
        return _all_awaited(file, call, row)
    if text == "toRef" and len(nodes) == 2 and (key := string_value(nodes[1])):
        return _ref_to_member(file, call, key)
    call = file.tested[node.id] = _fill(file, text, call)
    return call


def _new(file: Lowering, node: Node) -> e.Expression:
    made = file.part(node, "constructor")
    made = types.applied(file, made, node.child_by_field_name("type_arguments"))
    return _with_arguments(file, made, arguments_of(node), file.line(node), e.CallKind.NEW)


def _with_arguments(
    file: Lowering,
    callee: e.Expression,
    nodes: list[Node],
    line: int,
    kind: e.CallKind = e.CallKind.CALL,
) -> e.Call:
    labels = [e.SPREAD if each.type == "spread_element" else e.POSITIONAL for each in nodes]
    values = [
        file.expression(first_child(each) if label else each)
        for each, label in zip(nodes, labels, strict=True)
    ]
    return e.Call(callee, tuple(values), line, tuple(labels) if any(labels) else (), kind)


def _call_with_receiver(file: Lowering, callee: e.Member, text: str, nodes: list[Node]) -> e.Call:
    """`f.call(this, ...)` or `f.apply(this, list)`, whose first argument no parameter takes."""
    owner = text.rpartition(".")[0].rpartition(".")[2]
    is_base = owner[:1].isupper() and nodes[0].type == "this"
    target, kind = (callee.base, e.CallKind.DELEGATE) if is_base else (callee, e.CallKind.CALL)
    call = _with_arguments(file, target, nodes[1:], callee.line, kind)
    if callee.name == "call":
        return call
    return e.Call(target, call.arguments, call.line, (e.SPREAD,) * len(call.arguments), kind)


def _all_awaited(file: Lowering, call: e.Call, row: e.Row) -> e.Expression:
    """`Promise.all([a, b])`, which keeps each result in its place."""
    shared = file.out.share(row)
    file.out.evaluate(e.Call(call.callee, (shared,), call.line))
    items = [e.Element(shared, "iterate", position=place) for place in range(len(row.items))]
    return e.Collection(
        "Promise", (e.Row("Array", tuple([e.Element(it, "await") for it in items])),)
    )


def _ref_to_member(file: Lowering, call: e.Call, key: str) -> e.Expression:
    """Vue's `toRef(object, "key")`."""
    holder = file.out.share(call.arguments[0])
    file.out.evaluate(e.Call(call.callee, (holder, *call.arguments[1:]), call.line))
    return patterns.as_ref(e.Member(holder, key, call.line))


def _base_class(file: Lowering) -> e.Expression:
    this = file.frame.this
    bases = file.out.facts.scopes[this.scope].bases if isinstance(this, e.Self) else ()
    return bases[0] if bases else e.UNKNOWN


def _fill(file: Lowering, callee: str, call: e.Call) -> e.Call:
    """Note what a call such as `items.push(x)` puts into a variable that began empty."""
    container, _, method = callee.rpartition(".")
    if container not in file.containers or method not in _FILLERS or call.labels:
        return call
    kind, count = _FILLERS[method]
    if len(call.arguments) != count:
        return call
    shared = tuple([file.out.share(argument) for argument in call.arguments])
    assignments.fill(file, container, e.Collection(kind, shared))
    return e.Call(call.callee, shared, call.line)


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "call_expression": _call,
    "new_expression": _new,
}
