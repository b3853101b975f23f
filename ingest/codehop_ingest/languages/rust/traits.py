"""Lowers Rust's traits and `impl` blocks. An associated type is one more type parameter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, Apply, Expression, Name, Self, TypeParameter
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.languages.rust.attributes import decorators_of, preamble_of
from codehop_ingest.languages.rust.data_types import type_body
from codehop_ingest.languages.rust.generics import declare_type_parameters
from codehop_ingest.languages.rust.paths import declared_name, last_name
from codehop_ingest.languages.rust.types import all_of, bounds_in
from codehop_ingest.languages.syntax import children_in, children_of, has_token, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_ASSOCIATED = ("associated_type", "type_item")
_LONGEST_TRAIT = 100


def _trait(file: Lowering, node: Node) -> None:
    out, members = file.out, children_in(node, "body")
    with type_body(file, node, "Interface", ScopeKind.CLASS, Flag.INTERFACE) as scope:
        associated = _associated_types(members)
        file.place = file.place._replace(owner=out.scope, associated=frozenset(associated))
        out.bind("Self", Self(out.scope, static=True), visible=Visible.INSIDE)
        scope.bases = tuple(map(file.type, bounds_in(node.child_by_field_name("bounds"))))
        for name, member in associated.items():
            bound = all_of(file, list(bounds_in(member.child_by_field_name("bounds"))))
            hidden = Name(f"Self::{name}", out.scope)
            out.bind(hidden.name, TypeParameter(name, bound), visible=Visible.INSIDE)
            out.bind(name, hidden, space=TYPE, visible=Visible.OUTSIDE)
            scope.type_parameters += (hidden,)
        for member in members:
            if member.type not in _ASSOCIATED:
                file.statement(member)


def _impl(file: Lowering, node: Node) -> None:
    out, preamble = file.out, preamble_of(node)
    target, trait = node.child_by_field_name("type"), node.child_by_field_name("trait")
    if has_token(node, "!"):
        return
    for attribute in decorators_of(file, preamble):
        out.evaluate(attribute)
    body = node.child_by_field_name("body")
    associated = _associated_types(children_of(body))
    index = out.new_scope(ScopeKind.BLOCK if file.in_template else ScopeKind.EXTENSION)
    place = file.place._replace(
        qualifier=".".join(filter(None, (file.place.qualifier, _qualifier(node, target, trait)))),
        is_test=file.place.is_test or preamble.is_test,
        owner=index,
        attributes=preamble.inherited(),
        trait=_trait_suffix(trait),
        associated=frozenset(associated),
    )
    with file.inside(index, place) as scope:
        scope.type_parameters = declare_type_parameters(file, node)
        scope.bases = (_header(file, target),)
        out.bind("Self", scope.bases[0], visible=Visible.INSIDE)
        if trait is not None:
            scope.bases += (_implemented(_header(file, trait), index, list(associated)),)
        file.statements(body)


def _associated_types(members: list[Node]) -> dict[str, Node]:
    listed = [each for each in members if each.type in _ASSOCIATED]
    return {declared_name(each): each for each in listed}


def _header(file: Lowering, written: Node | None) -> Expression:
    """The type or trait of an `impl`. To implement is not to use, but its arguments are used."""
    if file.in_template:
        file.out.evaluate(file.type(written))
    elif written is not None:
        for argument in children_in(written, "type_arguments"):
            if argument.type != "lifetime":
                file.out.evaluate(file.type(argument))
    with file.without_edges():
        return file.type(written)


def _implemented(trait: Expression, scope: int, associated: list[str]) -> Expression:
    given = [TypeParameter(name, default=Name(f"Self::{name}", scope)) for name in associated]
    if type(trait) is Apply:
        return Apply(trait.base, (*trait.arguments, *given))
    return Apply(trait, tuple(given)) if given else trait


def _qualifier(impl: Node, target: Node | None, trait: Node | None) -> str:
    """The name of the type, or if it has none or is a parameter, that of the trait."""
    listed = children_in(impl, "type_parameters")
    name = last_name(target)
    is_parameter = any(declared_name(each) == name for each in listed)
    return last_name(trait) if is_parameter or not name else name


def _trait_suffix(trait: Node | None) -> str:
    """`From<&str>` for `convert::From<&str>`, without what an id gives a meaning to."""
    arguments = text_of(trait.child_by_field_name("type_arguments") if trait else None)
    plain = "".join(arguments.split()).replace("::", ":").replace("(", "[").replace(")", "]")
    return (last_name(trait) + plain)[:_LONGEST_TRAIT]


STATEMENTS = {"trait_item": _trait, "impl_item": _impl}
