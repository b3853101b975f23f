"""Lowers classes, structs, unions, enumerations and the other names for types."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, UNKNOWN, Cast, Declared, Expression, Self, TypeOf
from codehop_ingest.facts import Flag, Linkage, Parameter, ScopeFacts, ScopeKind
from codehop_ingest.languages.c.names import TEMPLATES, compact_text, named, steps_of, word_of
from codehop_ingest.languages.c.symbols import describe, publish
from codehop_ingest.languages.c.templates import qualified_by, templated
from codehop_ingest.languages.c.types import CLASSES, declarator_of, type_of
from codehop_ingest.languages.c.vocabulary import ANY_VALUE, CONSTRUCTOR
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_in,
    children_of,
    end_line_of,
    line_of,
    name_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering


def specifier(file: Lowering, node: Node, given_name: Node | None = None) -> Expression:
    """The type that `struct …` names or defines. A `typedef` may give it the name that it lacks."""
    name, body = node.child_by_field_name("name") or given_name, node.child_by_field_name("body")
    if body is None:
        return named(file, name, TYPE) if name else UNKNOWN
    *outer, last = steps_of(name) if name else [None]
    define = _enumeration if node.type == "enum_specifier" else _class
    with _where_tags_go(file, last), qualified_by(file, list(filter(None, outer))):
        defined = define(file, node, last, body)
    is_used = node.parent is not None and node.parent.child_by_field_name("declarator")
    return named(file, name, TYPE) if name and is_used and not given_name else defined


def _where_tags_go(file: Lowering, name: Node | None) -> AbstractContextManager[object]:
    """In C, a struct inside another is no member of it."""
    if file.is_cpp or not file.is_in_class or file.place.is_local or name is None:
        return nullcontext()
    return file.entered(replace(file.place, scope=0, cls=-1, names=(), qualifier=()))


def _class(file: Lowering, node: Node, name: Node | None, body: Node) -> Expression:
    out, place = file.out, file.place
    # A specialization is a class of its own, which the compiler picks where no name shows it.
    is_specialization = name is not None and name.type in TEMPLATES
    text, symbol = compact_text(name), -1
    if name is not None:
        definition = describe(file, node, word_of(name), line_of(name), "Class", body.start_byte)
        definition.overload = text.removeprefix(definition.name)
        symbol = file.out.add(definition)
    with templated(file) as variables:
        index = out.new_scope(ScopeKind.CLASS, symbol)
        listed = children_of(child_of_type(node, "base_class_clause"))
        written = [type_of(file, it) or UNKNOWN for it in listed if it.type != "access_specifier"]
        bases = (*written, *[UNKNOWN] * is_specialization)
        inner = replace(
            place,
            scope=index,
            cls=index,
            names=(*place.names, text),
            qualifier=(),
            is_local=place.is_local or name is None,
            is_foreign=False,
        )
        with file.entered(inner) as scope:
            scope.bases, scope.type_parameters = bases, variables
            file.is_private = node.type == "class_specifier"
            first = len(file.linkages)
            file.statements(body)
            file.lower_removed(end_line_of(body) - 1)
            _copy_constructor(file, text, file.linkages[first:])
    if name is not None:
        publish(file, text, Declared(index), space=TYPE)
    return Declared(index)


def _copy_constructor(file: Lowering, name: str, members: list[Linkage]) -> None:
    """Add the one that the compiler makes, so that a copy is not taken for another's call."""
    out, cls = file.out, file.place.scope
    own = [e.signature for e in members if e.scope == cls and e.name.endswith(CONSTRUCTOR)]
    if own and not any(re.fullmatch(rf"\((const )?{re.escape(name)}(<.*>)?&+\)", e) for e in own):
        index = out.new_scope(ScopeKind.FUNCTION, flags=Flag.OVERLOAD | Flag.CONSTRUCTOR)
        with out.inside(index) as scope:
            scope.parameters = (Parameter(out.bind("%other", annotation=TypeOf(Self(cls)))),)
        out.bind(CONSTRUCTOR, Declared(index), space=ANY_VALUE, is_inherited=False)


def _enumeration(file: Lowering, node: Node, name: Node | None, body: Node) -> Expression:
    """Its symbol is an alias of a class that has none, because naming it constructs nothing."""
    out, symbol = file.out, -1
    if name is not None:
        symbol = out.add(
            describe(file, node, text_of(name), line_of(name), "Class", body.start_byte)
        )
    is_scoped = node.children[1].type in ("class", "struct")
    alias = out.new_scope(ScopeKind.ALIAS, symbol)
    with out.inside(alias) as scope:
        index = out.new_scope(ScopeKind.CLASS)
        scope.returns = Declared(index)
        out.facts.scopes[index].bases = () if is_scoped else (builtin_type("_int"),)
    for each in children_of(body):
        if (word := each.child_by_field_name("name")) is None:
            continue
        definition = describe(file, each, text_of(word), line_of(word), "Variable")
        if symbol >= 0:
            definition.parent, definition.qualifier = symbol, ""
        details: dict[str, Any] = {"definition": out.add(definition), "annotation": Declared(index)}
        value = file.part(each, "value")
        out.bind(definition.name, value, scope=index, origin=alias, space=ANY_VALUE, **details)
        if not is_scoped:
            with _where_tags_go(file, word):
                publish(file, definition.name, None, space=ANY_VALUE, **details)
    if name is not None:
        _publish_alias(file, text_of(name), alias)
    return Declared(index)


@contextmanager
def _alias(file: Lowering, node: Node, name: Node) -> Iterator[ScopeFacts]:
    """Lower the type that a name stands for."""
    out, text, symbol = file.out, text_of(name), -1
    if not file.place.is_local:
        body = (node.child_by_field_name("type") or node).child_by_field_name("body")
        head_end = body.start_byte if body else None
        symbol = file.out.add(describe(file, node, text, line_of(name), "Class", head_end))
    with templated(file) as variables:
        index = out.new_scope(ScopeKind.ALIAS, symbol)
        with out.inside(index) as scope:
            scope.type_parameters = variables
            yield scope
    _publish_alias(file, text, index)


def _publish_alias(file: Lowering, name: str, index: int) -> None:
    """As the type of a value, an alias is filled in with the arguments of the class around it."""
    scope = file.out.facts.scopes[index]
    value = Declared(index) if scope.type_parameters else TypeOf(Cast(Declared(index)))
    publish(file, name, value, space=TYPE, definition=scope.definition)


def _typedef(file: Lowering, node: Node) -> None:
    written = node.child_by_field_name("type")
    declarators = node.children_by_field_name("declarator")
    base, tag = None, None
    if written is not None and written.type in CLASSES:
        tag = written.child_by_field_name("name")
        plain = next((each for each in declarators if not each.child_count), None)
        if written.child_by_field_name("body"):
            base, tag = specifier(file, written, None if tag else plain), tag or plain
    for each in declarators:
        name = declarator_of(file, None, each).name
        if name is None or (name == each and text_of(name) == text_of(tag)):
            continue
        with _alias(file, node, name) as scope:
            own = named(file, tag, TYPE) if tag else base or type_of(file, written)
            scope.returns = declarator_of(file, own, each).value_type(file)
            for parameter in children_in(each, "parameters"):
                file.out.evaluate(type_of(file, parameter.child_by_field_name("type")) or UNKNOWN)


def _using(file: Lowering, node: Node) -> None:
    with _alias(file, node, name_in(node)) as scope:
        scope.returns = file.part(node, "type")


def alone(file: Lowering, node: Node) -> None:
    """`struct …;`. The members of one with no name belong to what is around it."""
    body, name = node.child_by_field_name("body"), node.child_by_field_name("name")
    if body is not None and name is None and node.type != "enum_specifier":
        file.statements(body)
    elif body is not None:
        specifier(file, node)


def _access(file: Lowering, node: Node) -> None:
    file.is_private = node.text == b"private"


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(CLASSES, alone),
    "type_definition": _typedef,
    "alias_declaration": _using,
    "access_specifier": _access,
}
