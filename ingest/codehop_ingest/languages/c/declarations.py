"""Lowers C's and C++'s declarations of variables and fields, and finds the prototypes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.c import classes, functions
from codehop_ingest.languages.c.calls import construction
from codehop_ingest.languages.c.names import named, steps_of, word_of
from codehop_ingest.languages.c.symbols import describe, publish
from codehop_ingest.languages.c.templates import qualified_by, templated
from codehop_ingest.languages.c.types import (
    CLASSES,
    Declarator,
    declarator_of,
    is_constant,
    type_of,
)
from codehop_ingest.languages.c.values import initializer
from codehop_ingest.languages.c.vocabulary import ANY_VALUE, OWNED
from codehop_ingest.languages.syntax import children_in, children_of, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

_HALVES = ("first", "second")


def declare_local(
    file: Lowering, node: Node, found: Declarator, value: e.Expression | None
) -> None:
    name = found.name
    if name is None:
        file.out.evaluate(found.type or e.UNKNOWN)
    elif name.type == "structured_binding_declarator":
        whole, parts = file.out.share(value or e.UNKNOWN), children_of(name)
        for place, part in enumerate(parts):
            item = e.Element(whole, _HALVES[place]) if len(parts) == 2 else e.Unknown((whole,))
            declare_local(file, node, Declarator(part, None), item)
    else:
        text, is_said = text_of(name), is_constant(node)
        file.frame.constancy[text] = is_said if is_said or found.type else None
        file.out.bind(text, value, annotation=found.type, at=name.end_byte, space=ANY_VALUE)


def _declaration(file: Lowering, node: Node) -> None:
    written = node.child_by_field_name("type")
    declarators = node.children_by_field_name("declarator")
    if not declarators and written is not None and written.type in CLASSES:
        classes.alone(file, written)
        return
    if file.is_in_code and functions.has_word(node, "extern"):
        return  # The name means what it would without this.
    prototypes = [] if file.is_in_code else list(filter(functions.function_parts, declarators))
    for each in prototypes:
        functions.function(file, node, each)
    if prototypes == declarators and not file.is_in_code:
        return
    with templated(file):
        base = type_of(file, written)
        for each in [it for it in declarators if it not in prototypes]:
            found = declarator_of(file, base, each)
            if len(declarators) == 1 and not found.value:
                default = node.child_by_field_name("default_value")
                found = found._replace(value=default or node.child_by_field_name("value"))
            (_local if file.is_in_code else _variable)(file, node, found)


def _local(file: Lowering, node: Node, found: Declarator) -> None:
    if found.function is None:
        declare_local(file, node, found, _initial_value(file, found, is_constructed=True))
    elif file.is_cpp and found.type and found.name:
        # The grammar cannot tell `Lock lock(mutex);` from a prototype, which is far rarer here.
        listed = children_in(found.function, "parameters")
        arguments = tuple(filter(None, [_as_argument(file, each) for each in listed]))
        if 0 < len(arguments) == len(listed):
            made = e.Call(found.type, arguments, line_of(node), kind=e.CallKind.NEW)
            declare_local(file, node, found, made if found.is_owned else e.Unknown(arguments))


def _as_argument(file: Lowering, parameter: Node) -> e.Expression | None:
    """What was read as a parameter, as the value that it is; None if it can be no value."""
    written, rest = (parameter.child_by_field_name(each) for each in ("type", "declarator"))
    if written is None or written.type in ("primitive_type", "sized_type_specifier", *CLASSES):
        return None
    value = named(file, written, ANY_VALUE)
    if rest is not None and rest.type == "abstract_function_declarator":
        listed = children_in(rest, "parameters")
        arguments = tuple([_as_argument(file, each) or e.UNKNOWN for each in listed])
        return e.Call(file.expression(written), arguments, line_of(parameter))
    if rest is not None and rest.type == "abstract_array_declarator":
        return e.Element(value, "operator[]", line_of(rest), arguments=(file.part(rest, "size"),))
    return value if rest is None else e.Unknown((value, file.expression(rest)))


def _variable(file: Lowering, node: Node, found: Declarator) -> None:
    if found.name is None or found.name.is_missing:
        return
    *outer, last = steps_of(found.name)
    if outer:  # It is declared in its class, and gets its value here.
        with qualified_by(file, outer):
            value = _initial_value(file, found, is_constructed=True) or e.UNKNOWN
        file.out.evaluate(e.Unknown((named(file, found.name, ANY_VALUE), value)))
        return
    is_static, name = functions.has_word(node, "static"), word_of(last)
    is_field = file.is_in_class and not is_static
    is_extern = functions.has_word(node, "extern") and found.value is None
    head_end = found.name.end_byte if found.value else None
    definition = describe(file, node, name, line_of(last), "Variable", head_end)
    has_symbol = not file.is_in_class or file.out.facts.scopes[file.place.scope].definition >= 0
    if is_field and found.is_owned and file.is_cpp and _may_be_class(found.type):
        file.out.evaluate(found.type or e.UNKNOWN)  # Making the holder makes one of these.
    publish(
        file,
        name,
        _initial_value(file, found, is_constructed=not is_extern and not file.is_in_class),
        annotation=found.type,
        space=ANY_VALUE | OWNED * found.is_owned,
        definition=file.out.add(definition) if has_symbol and not is_extern else -1,
        is_internal=is_static and not file.is_in_class,
        prototype=definition if is_extern else None,
    )


def _initial_value(file: Lowering, found: Declarator, is_constructed: bool) -> e.Expression | None:
    node, type = found.value, found.type
    is_object = file.is_cpp and found.is_owned and _may_be_class(type)
    if node is None:
        if type and found.name and is_object and is_constructed:
            return e.Call(type, (), line_of(found.name), kind=e.CallKind.IMPLICIT)
        return None
    if node.type not in ("argument_list", "initializer_list"):
        return file.expression(node)
    if type and is_object:
        return construction(file, type, node, e.CallKind.IMPLICIT)
    return initializer(file, node, type)


def _may_be_class(type: e.Expression | None) -> bool:
    head = type and e.head_of(type)
    is_builtin = isinstance(head, e.Name) and head.scope == e.PRELUDE
    return head is not None and not is_builtin and not isinstance(head, e.Declared)


def _friend(file: Lowering, node: Node) -> None:
    """A friend that is defined in a class belongs to the namespace around it."""
    for each in children_of(node):
        if each.type == "function_definition":
            functions.function(file, each, each.child_by_field_name("declarator"), is_friend=True)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "declaration": _declaration,
    "field_declaration": _declaration,
    "friend_declaration": _friend,
}
