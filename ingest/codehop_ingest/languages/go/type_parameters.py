"""Lowers the type parameters of Go's types, functions and receivers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Cast, Expression, Member, Name, TypeOf, TypeParameter
from codehop_ingest.facts import Visible
from codehop_ingest.languages.syntax import children_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering

_UNBOUNDED = ("any", "comparable", "interface{}")


def declare_type_parameters(file: Lowering, owner: Node) -> tuple[Expression, ...]:
    """Bind a declaration's type parameters in the current scope."""
    listed = [
        (text_of(name), group.child_by_field_name("type"))
        for group in children_in(owner, "type_parameters")
        for name in group.children_by_field_name("name")
    ]
    for name, _ in listed:
        file.scopes.announce_type_parameter(name)  # A constraint may mention any of them.
    return tuple([
        _bind(file, name, None if text_of(bound) in _UNBOUNDED else file.expression(bound))
        for name, bound in listed
    ])  # fmt: skip


def expose_bounds(file: Lowering, parameters: Sequence[Expression]) -> None:
    """Give a generic type a hidden field for each parameter, from which methods get its bound."""
    for position, parameter in enumerate(parameters):
        file.out.bind(_hidden_field(position), annotation=parameter, visible=Visible.OUTSIDE)


def receiver_type_parameters(
    file: Lowering, generic: Expression, names: Sequence[str]
) -> tuple[Expression, ...]:
    """Bind the names that a receiver gives to its type's parameters, which repeat no constraint."""
    for name in names:
        file.scopes.announce_type_parameter(name)
    return tuple([
        _bind(file, name, TypeOf(Member(Cast(generic), _hidden_field(position))))
        for position, name in enumerate(names)
    ])  # fmt: skip


def _bind(file: Lowering, name: str, bound: Expression | None) -> Expression:
    out = file.out
    bound_as = f"_{len(out.facts.bindings)}%" if name == "_" else name
    out.bind(bound_as, TypeParameter(name, bound), visible=Visible.INSIDE)
    return Name(bound_as, out.scope)


def _hidden_field(position: int) -> str:
    return f"%type {position}"
