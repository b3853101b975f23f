"""Lowers what Python's functions and lambdas share: parameters and a body."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import UNKNOWN, VALUE, Declared, Expression, Self
from codehop_ingest.facts import Parameter, Passing, ScopeFacts, ScopeKind
from codehop_ingest.languages.python.types import declared_type
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import children_in, children_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

_GATHERERS = {"list_splat_pattern": Passing.REST, "dictionary_splat_pattern": Passing.REST_KEYWORDS}


class Receiver(NamedTuple):
    """The first parameter of the method that is being lowered."""

    name: str
    class_scope: int
    static: bool


@dataclass
class Frame:
    """What is gathered while one function, class or module body is lowered."""

    scope: int
    outer: Frame | None = None
    receiver: Receiver | None = None
    returns: list[Expression] = field(default_factory=list)
    yields: list[Expression] = field(default_factory=list)
    homes: dict[str, int] = field(default_factory=dict)
    """The scope of each name that the body binds, or declares global or nonlocal."""


def lambda_(file: Lowering, node: Node) -> Expression:
    index = file.out.new_scope(ScopeKind.FUNCTION)
    with body_of(file, index) as scope:
        scope.parameters = parameters(file, children_in(node, "parameters"), {})
        scope.result = file.part(node, "body")
        for value in file.frame.yields:
            file.out.evaluate(value)
    return Declared(index)


@contextmanager
def body_of(file: Lowering, index: int) -> Iterator[ScopeFacts]:
    """Lower the inside of a function or class."""
    outer = file.frame
    file.frame = Frame(index, outer, outer.receiver)
    with file.out.inside(index) as scope, file.out.narrowed(()):
        yield scope
    file.frame = outer


def parameter_name(node: Node) -> Node:
    """The identifier in a parameter, or the `*args` around it."""
    while node.child_count and node.type not in _GATHERERS and (inner := children_of(node)):
        node = inner[0]
    return node


def bind_receiver(file: Lowering, receiver: Receiver, node: Node) -> None:
    file.frame.receiver = receiver
    _bind(file, receiver.name, node, Self(receiver.class_scope, receiver.static), None)


def parameters(
    file: Lowering, nodes: list[Node], injected: Mapping[str, Expression]
) -> tuple[Parameter, ...]:
    """Bind parameters in the current scope. `injected` gives the values of those it names."""
    found, passing = [], Passing.EITHER
    for node in nodes:
        if node.type == "keyword_separator":
            passing = Passing.KEYWORD
        elif node.type != "positional_separator":
            found.append(_parameter(file, node, passing, injected))
            passing = Passing.KEYWORD if found[-1].passing is Passing.REST else passing
    return tuple(found)


def _parameter(
    file: Lowering, node: Node, passing: Passing, injected: Mapping[str, Expression]
) -> Parameter:
    text = parameter_name(node)
    name, passing = text_of(text).lstrip("* "), _GATHERERS.get(text.type, passing)
    receiver = file.frame.receiver
    if receiver is not None and receiver.name == name:
        file.frame.receiver = None
    declared = declared_type(file, node.child_by_field_name("type"))
    if text.type in _GATHERERS:
        each = file.out.share(declared) if declared else UNKNOWN
        is_tuple = passing is Passing.REST
        gathered = builtin("tuple", each) if is_tuple else builtin("dict", builtin("str"), each)
        binding = _bind(file, name, node, None, gathered)
        return Parameter(binding, passing, optional=True, each=each if declared else None)
    written = node.child_by_field_name("value")
    default = _default(file, written) if written is not None else None
    value = injected.get(name) if default is None else None
    return Parameter(
        _bind(file, name, node, value, declared), passing, default is not None, default
    )


def _default(file: Lowering, node: Node) -> Expression:
    """A default value, which is computed in the scope around the function."""
    out, inner = file.out, file.out.scope
    out.scope = out.facts.scopes[inner].parent
    value = file.expression(node)
    out.scope = inner
    return value


def _bind(
    file: Lowering, name: str, node: Node, value: Expression | None, declared: Expression | None
) -> int:
    file.frame.homes[name] = file.out.scope
    return file.out.assign(name, value, node.end_byte, annotation=declared, space=VALUE)
