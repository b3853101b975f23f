"""Lowers what all functions share, from arrows to bare signatures: parameters and a body."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, Parameter, Passing, ScopeFacts, ScopeKind, Side
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import (
    children_in,
    children_of_type,
    end_line_of,
    first_child,
    line_of,
    text_in,
    text_of,
)
from codehop_ingest.languages.typescript import jsdoc, patterns
from codehop_ingest.languages.typescript.nodes import child_in, header_of, keywords
from codehop_ingest.languages.typescript.state import Frame, Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_FIELD_MODIFIERS = {"accessibility_modifier", "readonly", "override_modifier"}
FROM_CONTEXT = e.Name("this", e.BEYOND_FILE)
"""The `this` of a function expression, which depends on where the function is put."""


def named_function(file: Lowering, node: Node, naming: Naming) -> e.Declared:
    """A function that is a symbol. Overload signatures and their implementation share one."""
    body, flags = node.child_by_field_name("body"), naming.flags
    key = file.out.scope, naming.name, flags
    symbol = file.overloaded.pop(key, None)
    if symbol is None:
        symbol = file.define(naming, body)
    else:
        definition = file.out.facts.definitions[symbol]
        definition.line, definition.end_line = line_of(naming.place), end_line_of(node)
        definition.signature = header_of(naming.whole, body)
    if body is None:
        file.overloaded[key] = symbol
        flags |= Flag.ABSTRACT | (0 if flags & (Flag.GETTER | Flag.SETTER) else Flag.OVERLOAD)
    return function(file, node, symbol, flags, naming.this, naming.whole)


def function(
    file: Lowering,
    node: Node,
    symbol: int = -1,
    flags: int = 0,
    this: e.Expression = e.UNKNOWN,
    documented: Node | None = None,
) -> e.Declared:
    body = node.child_by_field_name("body")
    if node.type == "arrow_function" or (body is None and this is e.UNKNOWN):
        this = file.frame.this
    index = file.out.new_scope(ScopeKind.FUNCTION, symbol, flags)
    with body_of(file, index, this) as scope, generic(file, node):
        tags = jsdoc.types_of(file, documented)
        scope.parameters = _parameters(file, node, tags)
        if file.frame.this is FROM_CONTEXT:
            file.frame.this = _bind_this(file, None)
        _declare_result(file, scope, node)
        scope.returns = scope.returns or tags.get(jsdoc.RETURNS)
        # Of minified code only the declarations are read, so that calls into it resolve.
        if body is not None and not file.out.facts.generated:
            _lower_body(file, scope, node, body)
    return e.Declared(index)


@contextmanager
def body_of(file: Lowering, index: int, this: e.Expression) -> Iterator[ScopeFacts]:
    """Lower the inside of a function, a class or a namespace."""
    outer, file.frame = file.frame, Frame(index, this)
    with file.out.inside(index) as scope, file.out.narrowed(()):
        yield scope
        file.leave_frame()
    file.frame = outer


@contextmanager
def generic(file: Lowering, node: Node) -> Iterator[None]:
    """Give the current scope the type parameters that a declaration lists."""
    out, outer = file.out, file.generics
    own = []
    for each in children_in(node, "type_parameters"):
        name = text_in(each, "name")
        bound, default = (file.type(each.child_by_field_name(f)) for f in ("constraint", "value"))
        own.append(out.bind_type_parameter(e.TypeParameter(name, bound, default)))
    out.facts.scopes[out.scope].type_parameters = tuple(own)
    file.generics = (*outer, *own)
    yield
    file.generics = outer


def decorate(file: Lowering, symbol: int, marks: list[Node], *decorated: e.Expression) -> None:
    for mark in marks:
        call = e.Call(file.expression(first_child(mark)), decorated, line_of(mark))
        if symbol >= 0:
            file.out.facts.definitions[symbol].decorators += (call,)
        else:
            file.out.evaluate(call)


def _lower_body(file: Lowering, scope: ScopeFacts, node: Node, body: Node) -> None:
    frame, marks = file.frame, keywords(node)
    if body.type == "statement_block":
        file.statements(body)
    else:
        frame.returns.append(file.expression(body))
    scope.result = e.either(frame.returns)
    if "*" in marks:
        file.out.evaluate(e.Either(tuple(frame.returns)))
        generator = "AsyncGenerator" if "async" in marks else "Generator"
        scope.result, frame.yields = e.Collection(generator, (e.either(frame.yields),)), []
    elif "async" in marks:
        scope.result = e.Collection("Promise", (e.Element(scope.result, "await"),))
    frame.returns = []


def _declare_result(file: Lowering, scope: ScopeFacts, node: Node) -> None:
    written = node.child_by_field_name("return_type") or node.child_by_field_name("type")
    test = written
    while test is not None and test.type.startswith(("type_predicate_annotation", "asserts")):
        test = first_child(test)
    if test is None or test.type != "type_predicate":
        scope.returns = file.type(written) if test == written else e.NULL
        return
    scope.returns, shown = builtin_type("Boolean"), file.type(child_in(test, "type")) or e.UNKNOWN
    bindings = file.out.facts.bindings
    # A call is taken to test its first argument, or its receiver if it has no argument.
    subject = bindings[scope.parameters[0].binding].name if scope.parameters else "this"
    if text_in(test, "name") == subject:
        scope.guard = shown
    else:
        file.out.evaluate(shown)


def _bind_this(file: Lowering, declared: e.Expression | None) -> e.Name:
    """The receiver of a plain function. Undeclared, it is that of the type expected of it."""
    file.declare("this", None, annotation=declared, space=e.VALUE)
    return e.Name("this", file.out.scope, space=e.VALUE)


def _parameters(file: Lowering, node: Node, tags: dict[str, e.Expression]) -> tuple[Parameter, ...]:
    if (only := node.child_by_field_name("parameter")) is not None:
        name = text_of(only)
        return (Parameter(file.declare(name, None, annotation=tags.get(name), space=e.VALUE)),)
    found = []
    for each in children_in(node, "parameters"):
        pattern = child_in(each, "pattern")
        declared = file.type(each.child_by_field_name("type"))
        if pattern.type == "this":
            file.frame.this = _bind_this(file, declared or e.UNKNOWN)
        else:
            declared = declared or tags.get(text_of(pattern).lstrip("."))
            found.append(_parameter(file, each, pattern, declared))
    return tuple(found)


def _parameter(
    file: Lowering, node: Node, pattern: Node, declared: e.Expression | None
) -> Parameter:
    out, is_rest = file.out, pattern.type == "rest_pattern"
    pattern = (first_child(pattern) or pattern) if is_rest else pattern
    is_plain = pattern.type == "identifier"
    name = text_of(pattern) if is_plain else f"%{len(out.facts.bindings)}p"
    written = node.child_by_field_name("value")
    default = None if written is None else file.expression(written)
    is_inferred = not file.is_javascript and out.facts.scopes[out.scope].definition >= 0
    if declared is None and default and default != e.NULL and is_inferred:
        default = out.share(default)
        declared = e.TypeOf(default)
    gathered = e.Collection("Array", (e.UNKNOWN,)) if is_rest and declared is None else None
    binding = file.declare(name, gathered, annotation=declared, space=e.VALUE)
    value = e.Name(name, out.scope, space=e.VALUE)
    if not is_plain:
        patterns.declare_pattern(file, pattern, value, out.scope)
    this, symbol = file.frame.this, -1
    if isinstance(this, e.Self) and not _FIELD_MODIFIERS.isdisjoint(keywords(node)):
        symbol = _parameter_field(file, this.scope, pattern, node, value)
    decorate(file, symbol, children_of_type(node, "decorator"))
    if is_rest:
        each = e.TypeOf(e.Element(e.Cast(declared), "iterate")) if declared else None
        return Parameter(binding, Passing.REST, optional=True, each=each)
    is_optional = default is not None or node.type == "optional_parameter"
    return Parameter(binding, optional=is_optional, default=default)


def _parameter_field(file: Lowering, cls: int, name: Node, whole: Node, value: e.Expression) -> int:
    """The field that `constructor(private name)` declares. Gives its symbol."""
    parent = file.out.definition_around(cls)
    symbol = file.define(Naming(text_of(name), "Variable", name, whole, parent=parent))
    file.bind_member(text_of(name), value, scope=cls, side=Side.INSTANCE, definition=symbol)
    return symbol
