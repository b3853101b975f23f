"""Lowers the declarations of variables, functions and namespaces."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    NULL,
    TYPE,
    UNKNOWN,
    VALUE,
    Cast,
    Declared,
    Expression,
    Imported,
)
from codehop_ingest.facts import Linkage, ScopeKind, Visible
from codehop_ingest.languages.syntax import children_of, text_in, text_of
from codehop_ingest.languages.typescript import classes, functions, jsdoc, patterns, prototypes
from codehop_ingest.languages.typescript.modules import is_declaration_file
from codehop_ingest.languages.typescript.nodes import (
    CALLABLES,
    FUNCTIONS,
    arguments_of,
    callee_of,
    child_in,
    statement_around,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_JSX = re.compile(rb"</[\w.]*>|/>")
_RETURNS_ITS_ARGUMENT = {"Object.freeze", "Object.seal"}


def named_value(file: Lowering, written: Node, naming: Naming) -> tuple[Expression, int]:
    """A value that is given a name, and the Variable that holds it if `naming` asks for one.

    A function or a class takes the name itself, and needs no Variable.
    """
    out, inner = file.out, unwrapped(written)
    if inner.id in file.models:
        out.evaluate(file.expression(written))
        return Declared(file.models[inner.id]), -1
    function = _named_function(inner, naming.name)
    if function is not None:
        own = function.child_by_field_name("name") if function != inner else None
        file.namings[function.id] = naming._replace(label="Function", place=own or naming.place)
        known = len(out.facts.scopes)
        value = file.expression(written)
        return value if function == inner else _as_wrapped(file, value, known, naming.name), -1
    if callee_of(inner) in _RETURNS_ITS_ARGUMENT:
        inner = unwrapped(next(iter(arguments_of(inner)), inner))
    if naming.label != "Variable":
        file.namings[inner.id] = naming
        return file.expression(written), -1
    symbol = file.define(naming, written if b"\n" in (written.text or b"") else None)
    if not inner.named_child_count or inner.type == "string":
        return file.expression(written), symbol
    # The functions in the value lie in the variable, and their calls are its calls.
    file.namings[inner.id] = naming._replace(name="", qualifier="")
    with out.block(symbol):
        return file.expression(written), symbol


def _named_function(value: Node, name: str) -> Node | None:
    """The function that takes the name of the variable which holds a value, if one does.

    It may be wrapped, as in `memo(() => <p/>)` or `wrap(function name() {})`.
    """
    if value.type in CALLABLES:
        return value
    while value.type == "call_expression" and (arguments := arguments_of(value)):
        value = unwrapped(arguments[0])
    if value.type not in FUNCTIONS:
        return None
    is_component = name[:1].isupper() and _JSX.search(value.text or b"")
    return value if is_component or text_in(value, "name") == name else None


def _as_wrapped(file: Lowering, call: Expression, known: int, name: str) -> Expression:
    facts = file.out.facts
    for index, scope in enumerate(facts.scopes[known:], known):
        if scope.definition >= 0 and facts.definitions[scope.definition].name == name:
            return Cast(call, Declared(index), hint=True)
    return call


def _variables(file: Lowering, node: Node) -> None:
    scope = file.frame.scope if node.type == "variable_declaration" else file.out.scope
    for each in children_of(node):
        if each.type == "variable_declarator":
            _variable(file, each, scope)
        else:
            file.statement(each)


def _variable(file: Lowering, node: Node, scope: int) -> None:
    target, written = child_in(node, "name"), node.child_by_field_name("value")
    declared = file.type(node.child_by_field_name("type"))
    if target.type != "identifier" or (written is not None and _is_required(written)):
        value = file.expression(written)
        is_kept = declared is None or patterns.is_import(value)
        patterns.declare_pattern(
            file, target, value if is_kept else Cast(declared or UNKNOWN, value), scope
        )
        return
    name, whole = text_of(target), statement_around(node)
    declared = declared or jsdoc.declared_type(file, whole)
    naming = Naming(name, "Variable" if file.at_top(scope) else "", target, whole)
    if written is None:
        value, symbol = NULL, file.define(naming) if naming.label else -1
    else:
        value, symbol = named_value(file, written, naming)
        if declared is None:
            patterns.note_container(file, name, written)
            prototypes.note_variable(file, name, unwrapped(written), scope)
        elif _named_function(unwrapped(written), name) is not None:
            value, declared = Cast(declared, value, hint=True), None
    file.declare(name, value, annotation=declared, scope=scope, space=VALUE, definition=symbol)


def _is_required(value: Node) -> bool:
    """Whether a value is `require("m")` or `require("m").name`."""
    call = child_in(value, "object") if value.type == "member_expression" else value
    return callee_of(call) == "require"


def _function(file: Lowering, node: Node) -> None:
    naming = classes.naming_of(node, "Function")
    if prototypes.is_constructor(file, node, naming):
        file.declare(naming.name, prototypes.constructor_class(file, node, naming))
    else:
        file.prototypes.functions[naming.name] = file.out.scope
        file.declare(naming.name, functions.named_function(file, node, naming), space=VALUE)


def _function_expression(file: Lowering, node: Node) -> Expression:
    out, own = file.out, node.child_by_field_name("name")
    naming = file.namings.pop(node.id, None)
    this = file.receivers.pop(node.id, functions.FROM_CONTEXT)
    if own is None and naming is None:
        return functions.function(file, node, this=this)
    naming = naming or Naming(text_of(own), "Function", own or node, node, this=this)
    if own is None:
        return _function_or_class(file, node, naming)
    # The name of a function expression is bound for the function alone.
    with out.block():
        value = _function_or_class(file, node, naming)
        out.bind(text_of(own), value, space=VALUE, visible=Visible.INSIDE)
    return value


def _function_or_class(file: Lowering, node: Node, naming: Naming) -> Declared:
    if prototypes.is_constructor(file, node, naming):
        return prototypes.constructor_class(file, node, naming)
    return functions.named_function(file, node, naming)


def _namespace(file: Lowering, node: Node) -> None:
    place, body = child_in(node, "name"), node.child_by_field_name("body")
    whole = statement_around(node)
    if place.type == "string":
        _augment(file, Imported(text_of(place)[1:-1]), body)
        return
    is_declared = node.parent is not None and node.parent.type == "ambient_declaration"
    in_global = file.out.scope > 0 and file.out.scope in file.global_scopes
    is_ambient = is_declared or in_global or is_declaration_file(file.out.facts.path)
    _nest(file, text_of(place).split("."), Naming("", "Variable", place, whole), body, is_ambient)


def _augment(file: Lowering, module: Imported, body: Node | None) -> None:
    """`declare module "m"`, whose interfaces add members to the module's own of those names."""
    with functions.body_of(file, file.out.new_scope(ScopeKind.MODULE), UNKNOWN):
        for each in children_of(body):
            inner = each.child_by_field_name("declaration") or each
            if inner.type == "interface_declaration":
                classes.interface(file, inner, extends=module)
            else:
                file.statement(each)


def _nest(
    file: Lowering, names: list[str], naming: Naming, body: Node | None, is_ambient: bool
) -> None:
    """The namespaces `a.b.c`, each inside the last. An ambient one exports all that it holds."""
    name, *inner = names
    index = file.out.new_scope(ScopeKind.MODULE, file.define(naming._replace(name=name), body))
    file.declare(name, Declared(index), space=VALUE | TYPE)
    if inner or is_ambient:
        file.exporting.add(index)
    with functions.body_of(file, index, UNKNOWN):
        if inner:
            _nest(file, inner, naming, body, is_ambient)
        else:
            file.statements(body)


def _ambient(file: Lowering, node: Node) -> None:
    for child in children_of(node):
        if child.type == "statement_block":
            _global(file, child)
        else:
            file.statement(child)


def _global(file: Lowering, body: Node) -> None:
    """`declare global`, whose names every file of the package sees."""
    facts, index = file.out.facts, file.out.new_scope(ScopeKind.MODULE)
    known = len(facts.bindings)
    file.exporting.add(index)
    file.global_scopes.add(index)
    with functions.body_of(file, index, UNKNOWN):
        file.statements(body)
    names = dict.fromkeys(each.name for each in facts.bindings[known:] if each.scope == index)
    facts.linkages += tuple([Linkage(name, index) for name in names])


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "lexical_declaration": _variables,
    "variable_declaration": _variables,
    "function_declaration": _function,
    "generator_function_declaration": _function,
    "function_signature": _function,
    "class_declaration": classes.class_declaration,
    "abstract_class_declaration": classes.class_declaration,
    "interface_declaration": classes.interface,
    "type_alias_declaration": classes.type_alias,
    "enum_declaration": classes.enum,
    "internal_module": _namespace,
    "module": _namespace,
    "ambient_declaration": _ambient,
}
EXPRESSIONS = dict.fromkeys(FUNCTIONS, _function_expression)
