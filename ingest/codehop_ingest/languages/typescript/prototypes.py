"""Lowers the classes and objects that JavaScript builds from functions and assignments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import VALUE, Declared, Expression, Name, Self
from codehop_ingest.facts import Flag, ScopeKind, Side
from codehop_ingest.languages.shorthands import member_chain
from codehop_ingest.languages.typescript import functions, objects
from codehop_ingest.languages.typescript.nodes import (
    CALLABLES,
    arguments_of,
    callee_of,
    child_in,
    dotted,
    statement_around,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_PROTOTYPE = ".prototype"


def is_constructor(file: Lowering, node: Node, naming: Naming) -> bool:
    """Whether a function is used as a class: it has a prototype, or is named and built as one."""
    if node.type not in ("function_declaration", "function_expression") or naming.label == "Method":
        return False
    if naming.name in file.prototypes.owners:
        return True
    is_class_name = naming.name.lstrip("_$")[:1].isupper() and not naming.is_test
    return file.is_javascript and is_class_name and b"this." in (node.text or b"")


def constructor_class(file: Lowering, node: Node, naming: Naming) -> Declared:
    """The class whose constructor a function is."""
    out = file.out
    symbol = file.define(naming, node.child_by_field_name("body"), "Class")
    index = out.new_scope(ScopeKind.CLASS, symbol)
    note_class(file, naming.name, index)
    inner = Naming(
        "constructor", "Method", naming.place, naming.whole, "", Flag.CONSTRUCTOR, Self(index)
    )
    with out.inside(index):
        constructor = functions.named_function(file, node, inner)
        file.bind_member(inner.name, constructor, side=Side.INSTANCE)
    return Declared(index)


def note_class(file: Lowering, name: str, index: int) -> None:
    file.prototypes.classes[name] = index
    file.out.facts.scopes[index].bases += tuple(file.prototypes.bases.pop(name, ()))


def note_variable(file: Lowering, name: str, value: Node, scope: int) -> None:
    """Note a variable that assignments may give members to."""
    while value.type == "assignment_expression":
        value = unwrapped(child_in(value, "right"))
    is_made = value.type == "object" or callee_of(value) == "Object.create"
    if is_made or dotted(value).endswith(_PROTOTYPE):
        file.prototypes.objects.add(name)
    elif value.type in CALLABLES:
        file.prototypes.functions[name] = scope


def mixed_in(file: Lowering, base: Node) -> list[Expression]:
    """The classes that are passed to mixins in `extends Sized(Named(Base))`."""
    if base.type != "call_expression":
        return []
    found: list[Expression] = []
    for argument in arguments_of(base):
        is_class = dotted(argument).rpartition(".")[2][:1].isupper()
        found += [_without_edges(file, dotted(argument))] if is_class else mixed_in(file, argument)
    return found


def assigned(file: Lowering, node: Node, target: Node, written: Node) -> Expression | None:
    """Lower an assignment if it declares a member or a base, and give its value."""
    text, value = dotted(target), unwrapped(written)
    holder, _, name = text.rpartition(".")
    if name == "prototype" and holder:
        return _set_prototype(file, holder, value)
    if not holder or value.type not in CALLABLES or holder.startswith("this"):
        return None
    known, owner = file.prototypes, holder.removesuffix(_PROTOTYPE)
    is_static = holder in known.classes
    if owner == holder and not (file.is_javascript or file.at_top(file.out.scope)):
        return None
    if owner != holder or is_static or holder.partition(".")[0] in known.objects:
        index = _extension(file, owner)
    elif holder in known.functions:
        index = file.out.new_scope(ScopeKind.MODULE)
        file.declare(holder, Declared(index), scope=known.functions[holder], space=VALUE)
    else:
        return None
    naming = Naming(name, "Method", target, statement_around(node), owner)
    if file.out.facts.scopes[index].kind is ScopeKind.EXTENSION:
        naming = naming._replace(this=Self(index, is_static), flags=Flag.STATIC * is_static)
    else:
        naming = naming._replace(this=_without_edges(file, holder))
    file.namings[value.id] = naming
    with file.out.inside(index):
        side = Side.STATIC if is_static else Side.BOTH
        file.bind_member(name, file.expression(written), side=side)
    return _without_edges(file, text)


def called(file: Lowering, callee: str, arguments: list[Node]) -> list[Node]:
    """Note what a call such as `util.inherits(A, B)` declares. Gives the other arguments."""
    if len(arguments) < 2:
        return arguments
    first, second = dotted(arguments[0]), dotted(arguments[1])
    owner = first.removesuffix(_PROTOTYPE)
    if callee.rpartition(".")[2] == "inherits" or (
        callee == "Object.setPrototypeOf" and owner != first
    ):
        _inherit(file, owner, second.removesuffix(_PROTOTYPE))
    elif callee == "Object.assign" and owner != first:
        literals = [each for each in arguments[1:] if each.type == "object"]
        for each in literals:
            _extend(file, owner, each)
        return [each for each in arguments if each not in literals]
    return arguments


def _set_prototype(file: Lowering, owner: str, value: Node) -> Expression | None:
    if value.type == "object":
        _extend(file, owner, value)
        return _without_edges(file, owner + _PROTOTYPE)
    if value.type == "new_expression":
        _inherit(file, owner, dotted(child_in(value, "constructor")))
    elif callee_of(value) == "Object.create":
        for base in map(dotted, arguments_of(value)[:1]):
            _inherit(file, owner, base.removesuffix(_PROTOTYPE))
    return None


def _extend(file: Lowering, owner: str, literal: Node) -> None:
    with file.out.inside(_extension(file, owner)):
        objects.lower_entries(file, literal, Naming(owner, "", literal, literal))


def _extension(file: Lowering, owner: str) -> int:
    index = file.out.new_scope(ScopeKind.EXTENSION)
    file.out.facts.scopes[index].bases = (_without_edges(file, owner),)
    return index


def _inherit(file: Lowering, heir: str, base: str) -> None:
    known = file.prototypes
    if base and heir in known.classes:
        file.out.facts.scopes[known.classes[heir]].bases += (_without_edges(file, base),)
    elif base:
        known.bases.setdefault(heir, []).append(_without_edges(file, base))


def _without_edges(file: Lowering, text: str) -> Expression:
    """A dotted name that stands in the source already, and so makes no edges here."""
    first, *rest = text.split(".")
    names = [name for name in rest if name != "prototype"]
    return member_chain(Name(first, file.out.scope, space=VALUE), names, space=VALUE)
