"""Lowers assignments to bindings, fields and stores."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind, Side, Statement, Visible
from codehop_ingest.languages.syntax import text_in, text_of
from codehop_ingest.languages.typescript import imports, jsdoc, patterns, prototypes, schemas
from codehop_ingest.languages.typescript.nodes import (
    FUNCTIONS,
    callee_of,
    child_in,
    dotted,
    keywords,
    statement_around,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import Naming, Write

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_LOGICAL = {"??=", "||=", "&&="}


def assign(file: Lowering, target: Node, value: e.Expression) -> None:
    """Assign a value to a name, a member, an item or a pattern."""
    patterns.destructure(file, unwrapped(target), value, lambda *it: _assign_one(file, *it))


def fill(file: Lowering, container: str, contents: e.Expression) -> None:
    """Let one of `file.containers` also have some contents."""
    holder, _, name = container.rpartition(".")
    if not holder:
        file.writes.append(Write(file.out.scope, name, contents, fills=True))
    elif isinstance(this := file.frame.this, e.Self):
        _contribute(file, this, name, contents)


def resolve_writes(file: Lowering) -> None:
    """Let each value that is assigned to a name count, unless the name's type is fixed."""
    facts = file.out.facts
    declared = {
        (each.scope, each.name): each
        for each in reversed(facts.bindings)
        if each.visible is not Visible.OUTSIDE and each.space & e.VALUE
    }
    for scope, name, value, fills in file.writes:
        home = scope
        while home >= 0 and (home, name) not in declared:
            home = facts.scopes[home].parent
        binding = declared.get((home, name))
        if binding and (binding.annotation is None if fills else _is_open(file, binding)):
            file.out.contribute(
                name, value, scope=home, origin=scope, space=e.VALUE, visible=binding.visible
            )
        else:
            expected = e.TypeOf(e.Name(name, scope, space=e.VALUE))
            facts.statements.append(Statement(scope, e.Cast(expected, value, hint=True)))


def _is_open(file: Lowering, binding: Binding) -> bool:
    """Whether assignments decide a variable's type. In TypeScript its first value does."""
    return binding.annotation is None and (file.is_javascript or binding.value == e.NULL)


def _assignment(file: Lowering, node: Node) -> e.Expression:
    target, written = child_in(node, "left"), child_in(node, "right")
    if "using" in keywords(node):
        patterns.declare_pattern(file, target, file.expression(written), file.out.scope)
        return e.NULL
    if (name := imports.exported_name(target)) is not None:
        return imports.export_value(file, name, written, node)
    if (declared := schemas.assigned(file, node, target, written)) is not None:
        return declared
    if (declared := prototypes.assigned(file, node, target, written)) is not None:
        return declared
    this = _own_receiver(file, target)
    if this is not None and file.is_javascript:
        _declare_field(file, this, node, target, written)
    value = file.expression(written)
    is_used = node.parent is not None and node.parent.type != "expression_statement"
    value = file.out.share(value) if is_used else value
    assign(file, target, value)
    return value if is_used else e.NULL


def _augmented(file: Lowering, node: Node) -> e.Expression:
    target, value = child_in(node, "left"), file.part(node, "right")
    operator = text_in(node, "operator")
    if operator not in _LOGICAL:
        is_arithmetic = operator != "+="
        if not dotted(target):
            return e.Unknown((file.expression(target), value))
        assign(file, target, e.Unknown((value,), "Number" if is_arithmetic else "String"))
        return file.expression(target)
    value = file.out.share(value)
    assign(file, target, value)
    return file.expression(target) if dotted(target) else value


def _assign_one(file: Lowering, target: Node, value: e.Expression) -> None:
    out = file.out
    if target.type == "member_expression":
        _store(file, target, value)
    elif target.type in ("identifier", "shorthand_property_identifier_pattern"):
        out.evaluate(file.name(target))
        file.writes.append(Write(out.scope, text_of(target), value))
    elif target.type == "subscript_expression":
        _store_item(file, target, value)
    else:
        out.evaluate(e.Unknown((file.expression(target), value)))
    out.forget(dotted(target))


def _store(file: Lowering, target: Node, value: e.Expression) -> None:
    out, place, this = file.out, child_in(target, "property"), _own_receiver(file, target)
    name = text_of(place)
    if this is not None and (this.scope, name) in file.fields:
        binding = out.facts.bindings[file.fields[this.scope, name]]
        if _is_open(file, binding) and (binding.definition >= 0 or binding.value == e.NULL):
            value = out.share(value)
            _contribute(file, this, name, value)
    base = file.part(target, "object")
    out.store(base, e.Literal("String", name), value, file.line(place))


def _store_item(file: Lowering, target: Node, value: e.Expression) -> None:
    out, container = file.out, child_in(target, "object")
    if dotted(container) in file.containers:
        value = out.share(value)
        fill(file, dotted(container), e.Collection("Record", (e.UNKNOWN, value)))
    base, key = file.expression(container), file.part(target, "index")
    out.store(base, key, value, file.line(target))


def _own_receiver(file: Lowering, target: Node) -> e.Self | None:
    """The receiver, if the target is `this.name`."""
    this = file.frame.this
    is_own = target.type == "member_expression" and child_in(target, "object").type == "this"
    return this if is_own and isinstance(this, e.Self) else None


def _declare_field(file: Lowering, this: e.Self, node: Node, target: Node, written: Node) -> None:
    """In JavaScript the first `this.name = value` declares a field, or a method."""
    out, place, value = file.out, child_in(target, "property"), unwrapped(written)
    name, home = text_of(place), out.facts.scopes[this.scope]
    patterns.note_container(file, f"this.{name}", written)
    is_rebound = f"this.{name}.bind" in (callee_of(value), dotted(value))
    if (this.scope, name) in file.fields or is_rebound:
        return
    whole, parent = statement_around(node), out.definition_around(this.scope)
    naming = Naming(name, "Method", place, whole, this=this, parent=parent)
    is_class = home.kind is ScopeKind.CLASS and home.definition >= 0
    symbol = -1
    if is_class and value.type in FUNCTIONS:
        file.namings[value.id] = naming
    elif is_class:
        symbol = file.define(naming, written, "Variable")
    side, declared = Side.STATIC if this.static else Side.INSTANCE, jsdoc.declared_type(file, whole)
    # Like every write to a field, it hides nothing that a base or a later member declares.
    details = {"annotation": declared, "side": side, "definition": symbol}
    file.bind_member(name, e.NULL, scope=this.scope, end=0, resumes=0, **details)


def _contribute(file: Lowering, this: e.Self, name: str, value: e.Expression) -> None:
    side = Side.STATIC if this.static else Side.INSTANCE
    file.out.contribute(
        name, value, scope=this.scope, space=e.VALUE, visible=Visible.OUTSIDE, side=side
    )


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "assignment_expression": _assignment,
    "augmented_assignment_expression": _augmented,
}
