"""Lowers C#'s classes, structs, records, interfaces, enums and delegates."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    METHOD,
    TYPE,
    VALUE,
    Cast,
    Declared,
    Expression,
    Name,
)
from codehop_ingest.facts import Flag, Linkage, ScopeFacts, ScopeKind
from codehop_ingest.languages.csharp.declarations import define
from codehop_ingest.languages.csharp.methods import call_base, delegate_to, variant_of
from codehop_ingest.languages.csharp.nodes import declarators_of, modifiers_of, word_of
from codehop_ingest.languages.csharp.parameters import declare_parameters, parameters_of
from codehop_ingest.languages.csharp.spaces import (
    ATTRIBUTE,
    BUILT_IN,
    CONSTRUCTOR,
    NESTED,
    PARTIAL,
    type_space,
)
from codehop_ingest.languages.csharp.types import (
    builtin,
    type_of,
    type_parameter_names,
    type_parameters,
)
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_in,
    children_of,
    children_of_type,
    has_token,
    line_of,
    name_in,
    one_line,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_INTERFACE_NAME = re.compile(r"(.*\.)?I[A-Z][a-z0-9]")


@dataclass
class EnclosingType:
    """A type whose body is being lowered."""

    scope: int
    node: Node
    name: str
    """With the namespace and the types around it, as in a `Linkage`."""

    def __post_init__(self) -> None:
        self.word, self.members = word_of(name_in(self.node)), children_in(self.node, "body")
        self.member_names = {
            word_of(each.child_by_field_name("name"))
            for member in self.members
            for each in declarators_of(member) or [member]
        }
        self.named_as_type = {
            name
            for each in self.members
            if each.type == "property_declaration"
            if (name := word_of(name_in(each))) == text_in(each, "type")
        }
        """The properties that have the names of their types."""
        self.is_partial = PARTIAL in modifiers_of(self.node)
        self.is_interface = self.node.type == "interface_declaration"
        self.bases = [
            each
            for each in children_of(child_of_type(self.node, "base_list"))
            if each.type != "argument_list"
        ]

    @property
    def superclass(self) -> Node | None:
        """The first base, unless it is written as interfaces are."""
        is_class = not self.is_interface and not has_token(self.node, "struct")
        first = self.bases[0] if self.bases and is_class else None
        return None if _INTERFACE_NAME.match(text_of(first).partition("<")[0]) else first


def _class(file: Lowering, node: Node) -> None:
    is_struct = has_token(node, "struct")
    label, flags = "Class", Flag.FINAL if is_struct or "sealed" in modifiers_of(node) else 0
    if node.type == "interface_declaration":
        label, flags = "Interface", Flag.INTERFACE
    with _type(file, node, label, flags) as (own, scope):
        if is_struct:
            scope.delegates = (_as_nullable(own),)
            _default_constructor(file, own)
        if listed := child_of_type(node, "parameter_list"):
            _primary_constructor(file, own, listed)
        elif not own.is_partial and not any(map(_is_constructor, own.members)):
            call_base(file, line_of(own.superclass or node))
        for member in own.members:
            file.statement(member)


def _enum(file: Lowering, node: Node) -> None:
    with _type(file, node, "Class", Flag.FINAL) as (own, scope):
        scope.bases, scope.delegates = (builtin("Enum"),), (_as_nullable(own),)
        for member in children_of_type(node.child_by_field_name("body"), "enum_member_declaration"):
            name, symbol = word_of(name_in(member)), define(file, member, "Variable")
            value, enum = file.optional_part(member, "value"), Declared(own.scope)
            file.out.bind(name, value, annotation=enum, definition=symbol, space=VALUE)


def _delegate(file: Lowering, node: Node) -> None:
    """A delegate is a class whose `Invoke` has no body."""
    with _type(file, node, "Class", Flag.FINAL) as (_, own):
        own.bases = (builtin("Delegate"),)
        index = file.out.new_scope(ScopeKind.FUNCTION, flags=Flag.ABSTRACT)
        file.out.bind("Invoke", Declared(index), space=METHOD)
        with file.body(index) as scope:
            scope.parameters = declare_parameters(file, parameters_of(node))
            scope.returns = type_of(file, node.child_by_field_name("type"))


@contextmanager
def _type(
    file: Lowering, node: Node, label: str, flags: int
) -> Iterator[tuple[EnclosingType, ScopeFacts]]:
    out, outer, generics = file.out, file.out.scope, type_parameter_names(node)
    overload = f"<{','.join(generics)}>" if generics else ""
    symbol = define(file, node, label, overload=overload)
    word = word_of(name_in(node))
    if generics:
        # The list of bases sees the type parameters, but not the members.
        out.scope = out.new_scope(ScopeKind.BLOCK)
    index = out.new_scope(ScopeKind.CLASS, symbol, flags)
    around = f"{file.classes[-1].name}{NESTED}" if file.classes else f"{file.namespace}."
    own = EnclosingType(index, node, around + word)
    scope = out.facts.scopes[index]
    scope.type_parameters = type_parameters(file, node, index)
    scope.bases = tuple([type_of(file, each) for each in own.bases])
    file.classes.append(own)
    with file.body(index):
        yield own, scope
    file.classes.pop()
    out.scope = outer
    _bind(file, own, word, type_space(len(generics)) | (TYPE if word in BUILT_IN else 0))
    if word.endswith("Attribute") or text_of(own.superclass).endswith("Attribute"):
        _bind(file, own, word.removesuffix("Attribute") or word, ATTRIBUTE)
    if any(each.is_test for each in out.facts.definitions[symbol:] if each.parent == symbol):
        out.facts.definitions[symbol].is_test = True


def _bind(file: Lowering, own: EnclosingType, name: str, space: int) -> None:
    out, modifiers = file.out, modifiers_of(own.node)
    is_private = bool(file.classes) and not {"public", "protected", "internal"} & {*modifiers}
    binding = out.bind(name, Declared(own.scope), space=space, is_inherited=not is_private)
    if "file" not in modifiers and (own.is_partial or not file.classes):
        qualified = own.name.removesuffix(own.word) + name
        file.linkages.append(
            Linkage(qualified, out.scope, binding, PARTIAL if own.is_partial else "")
        )


def _as_nullable(own: EnclosingType) -> Expression:
    """`T?` is read as `T`, so a value type also answers to `Value` and `HasValue`."""
    return Cast(builtin("Nullable", Declared(own.scope)))


def _default_constructor(file: Lowering, own: EnclosingType) -> None:
    """A struct can be made with no arguments, whatever other constructors it has."""
    if all(parameters_of(each) for each in own.members if _is_constructor(each)):
        with file.implicit_method(CONSTRUCTOR, Flag.CONSTRUCTOR) as scope:
            scope.variant = variant_of(file, "()")


def _primary_constructor(file: Lowering, own: EnclosingType, listed: Node) -> None:
    """Each parameter is a field too, or a record's property. The constructor is no symbol."""
    out, written = file.out, parameters_of(own.node)
    is_record = own.node.type == "record_declaration"
    for position, each in enumerate(written):
        name = word_of(each.name)
        if name not in own.member_names:
            signature = one_line(
                f"{'public' if is_record else 'private'} {text_of(each.type)} {name}"
            )
            out.bind(
                name,
                annotation=type_of(file, each.type),
                definition=define(file, each.node, "Variable", each.name, signature=signature),
                space=VALUE,
                is_inherited=is_record,
            )
        if is_record:
            out.bind(f"Item{position + 1}", Name(name, own.scope, space=VALUE), space=VALUE)
    own.member_names.update([word_of(each.name) for each in written])
    with file.implicit_method(CONSTRUCTOR, Flag.CONSTRUCTOR) as scope:
        scope.parameters = declare_parameters(file, written)
        for each in written:
            file.store_parameter(own.scope, word_of(each.name), line_of(each.name))
        bases = child_of_type(own.node, "base_list")
        passed = child_of_type(own.bases[0], "argument_list") if own.bases else None
        if passed := passed or child_of_type(bases, "argument_list"):
            delegate_to(file, type_of(file, own.bases[0]), passed)
        else:
            call_base(file, line_of(listed))


def _is_constructor(member: Node) -> bool:
    return member.type == "constructor_declaration" and "static" not in modifiers_of(member)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **{f"{kind}_declaration": _class for kind in ("class", "struct", "record", "interface")},
    "enum_declaration": _enum,
    "delegate_declaration": _delegate,
}
