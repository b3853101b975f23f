"""Lowers Python's assignments to bindings, fields and stores."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, Side, Visible, Wildcard
from codehop_ingest.languages.python import types
from codehop_ingest.languages.python.strings import string_values
from codehop_ingest.languages.python.testing import use_fixtures
from codehop_ingest.languages.syntax import (
    children_of,
    end_line_of,
    first_child,
    line_of,
    name_in,
    one_line,
    outermost,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

_SEQUENCES = {"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"}
_AROUND_TARGETS = {"attribute", "assignment", *_SEQUENCES}
_STARRED = {"list_splat_pattern", "list_splat"}
_HAVE_VARIABLES = ScopeKind.MODULE, ScopeKind.CLASS


def bind_target(
    file: Lowering,
    target: Node | None,
    value: e.Expression,
    at: int,
    declared: e.Expression | None = None,
) -> None:
    """Assign a value to whatever stands on the left of an `=`."""
    if target is None:
        file.out.evaluate(value)
    elif target.type == "identifier":
        bind_name(file, target, value, at, declared)
    elif target.type == "attribute":
        _store(file, target, value, declared)
    elif target.type == "subscript":
        _store_item(file, target, value)
    elif target.type in _SEQUENCES:
        _unpack(file, target, value, at)
    else:
        bind_target(file, first_child(target), value, at)


def bind_name(
    file: Lowering,
    name: Node,
    value: e.Expression | None,
    at: int,
    declared: e.Expression | None = None,
) -> None:
    facts, index = file.out.facts, bind(file, text_of(name), value, at)
    binding = facts.bindings[index]
    if declared is not None:
        binding.annotation, binding.space = declared, e.VALUE
    if facts.scopes[binding.scope].kind in _HAVE_VARIABLES:
        file.variables.append((index, name))


def bind(file: Lowering, name: str, value: e.Expression | None, at: int, **details: Any) -> int:
    """Bind a name in the scope where Python would, minding `global` and `nonlocal`."""
    out, frame = file.out, file.frame
    if at == 0:
        out.forget(name)
        return out.bind(name, value, **details)
    home = frame.homes.setdefault(name, frame.scope)
    if home == frame.scope:
        return out.assign(name, value, at, scope=home, **details)
    return out.contribute(name, value or e.NULL, scope=home, **details)


def bind_loop(file: Lowering, loop: Node, source: e.Expression, at: int) -> None:
    """Bind the target of a `for`; from position 0 in a comprehension, whose scope is its own."""
    item = e.Element(source, "iterate async" if is_async(loop) else "iterate", file.line(loop))
    bind_target(file, loop.child_by_field_name("left"), item, at)


def is_async(node: Node) -> bool:
    first = node.child(0) if node.child_count else None
    return first is not None and first.type == "async"


def named_expression(file: Lowering, node: Node) -> e.Expression:
    name = name_in(node)
    value = file.out.share(file.part(node, "value"))
    bind_name(file, name, value, node.end_byte)
    return value


def can_fill(file: Lowering, container: Node) -> bool:
    """Whether the file binds what is written here, so that it can be given further contents."""
    if container.type == "identifier":
        return file.home_of(text_of(container)) is not None
    return _own_field(file, container) is not None


def fill(file: Lowering, container: Node, contents: e.Expression) -> None:
    """Let a variable for which `can_fill` holds also have some contents."""
    if (field := _own_field(file, container)) is not None:
        _bind_field(file, field, contents)
    else:
        name = text_of(container)
        file.out.contribute(name, contents, scope=file.home_of(name), space=e.VALUE)


def note_public(file: Lowering, target: Node, listed: tuple[e.Expression, ...]) -> None:
    """Follow what is put into `__all__`."""
    if file.frame.scope != 0 or text_of(target) != "__all__":
        return
    facts, pending = file.out.facts, list(listed)
    names = facts.public or []
    while pending:
        each = pending.pop()
        if isinstance(each, e.Literal):
            names.append(each.text)
        elif isinstance(each, e.Collection | e.Row | e.Either):
            pending += e.parts_of(each)
        else:
            file.lists_public = False
    facts.public = names if file.lists_public else None


def define_variables(file: Lowering) -> None:
    """Make one symbol for each module variable and field that no function or class already is."""
    facts = file.out.facts
    taken = {(each.scope, each.name) for each in facts.bindings if _is_definition(file, each.value)}
    symbols: dict[tuple[int, str], int] = {}
    # A declaration in the body of the class or module is a better home than a write in a function.
    for index, name in sorted(file.variables, key=lambda each: facts.bindings[each[0]].origin >= 0):
        binding = facts.bindings[index]
        key = binding.scope, binding.name
        if key in taken:
            continue
        if key not in symbols:
            whole = outermost(name, *_AROUND_TARGETS)
            symbols[key] = file.out.define(
                binding.name,
                "Variable",
                line_of(name),
                end_line_of(whole),
                parent=file.out.definition_around(binding.scope),
                signature=one_line(text_of(whole)[:120].partition("\n")[0]),
            )
        binding.definition = symbols[key]


def _is_definition(file: Lowering, value: e.Expression | None) -> bool:
    return isinstance(value, e.Declared) and file.out.facts.scopes[value.scope].definition >= 0


def _assignment(file: Lowering, node: Node) -> None:
    targets, right = [node.child_by_field_name("left") or node], node.child_by_field_name("right")
    while right is not None and right.type == "assignment":
        targets.append(right.child_by_field_name("left") or right)
        right = right.child_by_field_name("right")
    written = node.child_by_field_name("type")
    declared = types.declared_type(file, written)
    if right is None:
        if (field := _own_field(file, targets[0])) is not None:
            file.variables.append((_bind_field(file, field, e.NULL, declared), field))
        elif targets[0].type == "identifier":
            bind_name(file, targets[0], None, node.end_byte, declared)
        return
    is_alias = written is not None and text_of(written).endswith("TypeAlias")
    value = types.annotation(file, right) if is_alias else file.expression(right)
    note_public(file, targets[0], (value,))
    text = text_of(targets[0])
    if text == "pytestmark":
        use_fixtures(file, [right, *children_of(right)])
    if text == "pytest_plugins":
        for module in string_values(right) or ():
            plugin = e.Imported(module, file.line(right))
            file.out.facts.wildcards.append(Wildcard(file.out.scope, plugin, e.INJECTED))
    if len(targets) > 1:
        value = file.out.share(value)
    for target in targets:
        bind_target(file, target, value, node.end_byte, declared)


def _augmented(file: Lowering, node: Node) -> None:
    left = node.child_by_field_name("left") or node
    value = file.part(node, "right")
    note_public(file, left, (value,))
    if left.type == "identifier" or _own_field(file, left) is not None:
        bind_target(file, left, e.Either((file.expression(left), value)), node.end_byte)
    elif left.type == "attribute":
        base, name = file.out.share(file.part(left, "object")), text_in(left, "attribute")
        line = file.line(left.child_by_field_name("attribute") or left)
        changed = e.Either((e.Member(base, name, line), value))
        file.out.store(base, e.Literal("str", name), changed, line)
    else:
        file.out.evaluate(e.Either((file.expression(left), value)))


def _type_alias(file: Lowering, node: Node) -> None:
    name, parameters = types.unwrapped(children_of(node)[0]), None
    if name.type == "generic_type":
        name, parameters = children_of(name)[:2]
    index = file.out.new_scope(ScopeKind.ALIAS)
    with file.out.inside(index) as scope:
        scope.type_parameters = types.type_parameters(file, parameters)
        scope.returns = types.annotation(file, children_of(node)[-1])
    bind_name(file, name, e.Declared(index), node.end_byte)


def _unpack(file: Lowering, target: Node, value: e.Expression, at: int) -> None:
    parts = children_of(target)
    if target.type == "tuple_pattern" and len(parts) == 1 and target.child_count == 3:
        bind_target(file, parts[0], value, at)
        return
    source, line, after_star = file.out.share(value), file.line(target), False
    for position, part in enumerate(parts):
        item: e.Expression = e.Element(source, "iterate", line, position - len(parts) * after_star)
        if part.type in _STARRED:
            item, after_star = e.Collection("list", (e.Element(source, "iterate", line),)), True
        bind_target(file, part, item, at)


def _store(
    file: Lowering, target: Node, value: e.Expression, declared: e.Expression | None
) -> None:
    out, name = file.out, target.child_by_field_name("attribute") or target
    if _own_field(file, target) is not None:
        value = out.share(value)
        file.variables.append((_bind_field(file, name, value, declared), name))
    base, key = file.part(target, "object"), e.Literal("str", text_of(name))
    out.store(base, key, value, file.line(name))
    out.forget(text_of(target))


def _store_item(file: Lowering, target: Node, value: e.Expression) -> None:
    out, container = file.out, target.child_by_field_name("value") or target
    key = e.either([file.expression(each) for each in target.children_by_field_name("subscript")])
    if can_fill(file, container):
        key, value = out.share(key), out.share(value)
        fill(file, container, e.Collection("_Assigned", (key, value)))
    out.evaluate(
        e.Element(file.expression(container), "__setitem__", file.line(target), None, (key, value))
    )


def _own_field(file: Lowering, node: Node) -> Node | None:
    """The `x` of `self.x`."""
    receiver = file.frame.receiver
    if receiver is None or node.type != "attribute":
        return None
    is_own = text_in(node, "object") == receiver.name
    return node.child_by_field_name("attribute") if is_own else None


def _bind_field(
    file: Lowering, name: Node, value: e.Expression, declared: e.Expression | None = None
) -> int:
    receiver = file.frame.receiver
    assert receiver is not None
    return file.out.contribute(
        text_of(name),
        value,
        annotation=declared,
        scope=receiver.class_scope,
        visible=Visible.OUTSIDE,
        side=Side.BOTH if receiver.static else Side.INSTANCE,
    )


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "assignment": _assignment,
    "augmented_assignment": _augmented,
    "type_alias_statement": _type_alias,
}
