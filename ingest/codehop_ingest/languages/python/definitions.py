"""Lowers Python's `def` and `class` statements."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeFacts, ScopeKind
from codehop_ingest.languages.python import testing, types
from codehop_ingest.languages.python.assignments import bind, is_async
from codehop_ingest.languages.python.functions import (
    Receiver,
    bind_receiver,
    body_of,
    parameter_name,
    parameters,
)
from codehop_ingest.languages.python.strings import string_value
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    end_line_of,
    first_child,
    line_of,
    name_in,
    one_line,
    summary,
    text_between,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

_DECORATOR_FLAGS = {
    "staticmethod": Flag.STATIC,
    "classmethod": Flag.STATIC,
    "getter": Flag.GETTER,
    "setter": Flag.SETTER,
    "deleter": Flag.SETTER,
    "overload": Flag.OVERLOAD,
    "abstractmethod": Flag.ABSTRACT,
}
_CLASS_BOUND = {"__new__", "__init_subclass__", "__class_getitem__"}
_MANAGERS = {"contextmanager": "ContextManager", "asynccontextmanager": "AsyncContextManager"}


def docstring(body: Node | None) -> str:
    first = first_child(body)
    if first is not None and first.type == "expression_statement":
        first = first.named_child(0)
    return summary(string_value(first) or "")


def _decorated(file: Lowering, node: Node) -> None:
    decorator_nodes = [part for each in children_of(node)[:-1] for part in children_of(each)[:1]]
    definition = children_of(node)[-1]
    if definition.type == "class_definition":
        _class(file, definition, decorator_nodes)
    elif definition.type == "function_definition":
        _function(file, definition, decorator_nodes)


def _function(file: Lowering, node: Node, decorator_nodes: list[Node]) -> None:
    out, name = file.out, text_in(node, "name")
    owner = out.scope if out.facts.scopes[out.scope].kind is ScopeKind.CLASS else -1
    decorators = [_decorator(file, each) for each in decorator_nodes]
    names = [each.name for each in decorators]
    flags = _flags(name, names) if owner >= 0 else _flags("", names) & Flag.OVERLOAD
    index = _define(file, node, "Method" if owner >= 0 else "Function", decorator_nodes, flags)
    nodes = children_in(node, "parameters")
    text = [parameter_name(each) for each in nodes]
    injected = testing.injected(file, name, decorators, text)
    with body_of(file, index) as scope:
        types.type_parameters(file, node.child_by_field_name("type_parameters"))
        first = text[0] if nodes else node
        if owner >= 0 and "staticmethod" not in names and first.type == "identifier":
            static = bool(flags & Flag.STATIC) or any(n.startswith("class") for n in names)
            bind_receiver(file, Receiver(text_of(first), owner, static), nodes.pop(0))
        scope.parameters = parameters(file, nodes, injected)
        testing.use_fixtures(file, decorator_nodes)
        file.statements(node.child_by_field_name("body"))
        _set_result(file, scope, node, names)
    if flags & (Flag.OVERLOAD | Flag.SETTER):
        out.contribute(name, e.Declared(index), space=e.VALUE)
    else:
        bind(file, name, e.Declared(index), node.end_byte, space=e.VALUE)
    for provided in testing.fixture_names(name, decorators):
        out.bind(provided, e.Declared(index), space=e.INJECTED)


def _flags(name: str, decorators: list[str]) -> int:
    flags = Flag.STATIC if name in _CLASS_BOUND else 0
    if name in ("__init__", "__new__"):
        flags |= Flag.CONSTRUCTOR
    if name.startswith("__") and not name.endswith("__"):
        flags |= Flag.FINAL
    for decorator in decorators:
        is_property = decorator.lower().endswith("property")
        flags |= Flag.GETTER if is_property else _DECORATOR_FLAGS.get(decorator, 0)
    return flags


def _set_result(file: Lowering, scope: ScopeFacts, node: Node, decorators: list[str]) -> None:
    frame, written = file.frame, node.child_by_field_name("return_type")
    scope.guard = types.guarded_type(file, written)
    scope.returns = None if scope.guard else types.declared_type(file, written)
    scope.result = e.either(frame.returns)
    if frame.yields:
        file.out.evaluate(e.Either(tuple(frame.returns)))
        manager = next((_MANAGERS[name] for name in decorators if name in _MANAGERS), "")
        generator = "AsyncGenerator" if is_async(node) else "Generator"
        scope.result = e.Collection(manager or generator, (e.either(frame.yields),))
        if manager and scope.returns is not None:
            yielded = e.Element(e.Cast(scope.returns), "fixture")
            scope.result = e.Either((scope.result, e.Collection(manager, (yielded,))))
            scope.returns = None
    elif is_async(node):
        scope.result = e.Collection("Coroutine", (scope.result,))
        if scope.returns is not None:
            scope.returns = builtin("Coroutine", scope.returns)


def _class(file: Lowering, node: Node, decorator_nodes: list[Node]) -> None:
    out, arguments = file.out, children_in(node, "superclasses")
    text = [_base_name(file, argument) for argument in arguments]
    flags = Flag.INTERFACE | Flag.STRUCTURAL if "Protocol" in text else 0
    outer, generics = out.scope, node.child_by_field_name("type_parameters")
    if generics is not None:
        # Unlike the names in a class's body, its type parameters are visible in its methods.
        out.scope = out.new_scope(ScopeKind.BLOCK)
    own = types.type_parameters(file, generics)
    index = _define(file, node, "Interface" if flags else "Class", decorator_nodes, flags)
    scope = out.facts.scopes[index]
    for argument, base_name in zip(arguments, text, strict=True):
        own = _add_base(file, scope, argument, base_name) or own
    scope.type_parameters = own or tuple(_arguments(*scope.bases))
    with body_of(file, index):
        file.frame.receiver = None
        testing.use_fixtures(file, decorator_nodes)
        file.statements(node.child_by_field_name("body"))
    out.scope = outer
    bind(file, text_in(node, "name"), e.Declared(index), node.end_byte)


def _add_base(file: Lowering, scope: ScopeFacts, node: Node, name: str) -> tuple[e.Expression, ...]:
    """Add one argument of a class statement, and give the type parameters that it declares."""
    if node.type == "keyword_argument":
        value = file.part(node, "value")
        if text_in(node, "name") == "metaclass":
            scope.metaclass = value
        else:
            file.out.evaluate(value)
        return ()
    base = file.expression(node)
    if isinstance(base, e.Apply):
        indexes = types.split_application(node)[1] if node.type == "subscript" else []
        quoted = any(index.type == "string" for index in indexes)
        base = types.annotation(file, node) if quoted else base
    if name in ("Generic", "Protocol"):
        return tuple(_arguments(base))
    scope.bases += (base,)
    if isinstance(base, e.Call):
        # A class that a call makes, as `Base.extended_by(Other)`, has the members of the classes
        # that it is made from.
        made_from = [base.callee.base] if isinstance(base.callee, e.Member) else []
        classes = [
            each for each in (*made_from, *base.arguments) if isinstance(each, e.Name | e.Member)
        ]
        scope.delegates += tuple([e.Cast(each) for each in classes])
    return ()


def _arguments(*bases: e.Expression) -> Iterator[e.Expression]:
    """The names among the type arguments of some bases, at any depth."""
    for base in bases:
        for each in base.arguments if isinstance(base, e.Apply) else ():
            yield from [each] if isinstance(each, e.Name | e.Member) else _arguments(each)


def _define(file: Lowering, node: Node, label: str, decorator_nodes: list[Node], flags: int) -> int:
    """Add the symbol and the scope of a function or class, and give the scope."""
    out, body = file.out, node.child_by_field_name("body")
    name = name_in(node)
    colon = next((child for child in node.children if child.type == ":"), name)
    header = text_between(node, node.start_byte, colon.start_byte)
    # Overload signatures and the implementation after them are one symbol, placed at the last.
    text = text_of(name)
    key = out.scope, text
    symbol = file.overloaded.pop(key, None)
    if symbol is None:
        symbol = out.define(
            text, label, 0, 0, first_line=line_of(decorator_nodes[0] if decorator_nodes else node)
        )
    if flags & Flag.OVERLOAD:
        file.overloaded[key] = symbol
    kind = ScopeKind.FUNCTION if node.type == "function_definition" else ScopeKind.CLASS
    index = out.new_scope(kind, symbol, flags)
    definition = out.facts.definitions[symbol]
    definition.line, definition.end_line = line_of(name), end_line_of(node)
    definition.signature, definition.doc = one_line(header), docstring(body)
    for each in decorator_nodes:
        call = e.Call(file.expression(each), (e.Declared(index),), line_of(each))
        definition.decorators += (call,)
    return index


def _decorator(file: Lowering, node: Node) -> testing.Decorator:
    function = node.child_by_field_name("function") if node.type == "call" else node
    return testing.Decorator(file.dotted(function).rpartition(".")[2], node)


def _base_name(file: Lowering, node: Node) -> str:
    """The name of a base, if it is one of `typing`'s."""
    dotted = file.dotted(node.child_by_field_name("value") if node.type == "subscript" else node)
    is_typing = dotted.startswith(types.TYPING_MODULES) or dotted in ("Generic", "Protocol")
    return dotted.rpartition(".")[2] if is_typing else ""


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "function_definition": lambda file, node: _function(file, node, []),
    "class_definition": lambda file, node: _class(file, node, []),
    "decorated_definition": _decorated,
}
