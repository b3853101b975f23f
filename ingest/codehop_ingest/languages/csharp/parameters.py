"""Lowers the parameters of C#'s methods, lambdas and indexers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import UNKNOWN, Apply
from codehop_ingest.facts import Parameter, Passing
from codehop_ingest.languages.csharp.declarations import refer_to_attributes
from codehop_ingest.languages.csharp.nodes import after, modifiers_of, word_of
from codehop_ingest.languages.csharp.types import declared_type
from codehop_ingest.languages.syntax import child_of_type, children_of_type, name_in, squeezed

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_PASSED_BY = ("ref", "out", "in")


class ParameterNode(NamedTuple):
    """A parameter in the source. One that is marked `params` has no node but its name."""

    node: Node
    name: Node
    type: Node | None
    gathers: bool = False


def parameters_of(declaration: Node) -> list[ParameterNode]:
    listed = declaration.child_by_field_name("parameters") or child_of_type(
        declaration, "parameter_list"
    )
    if listed is None or listed.type == "implicit_parameter":
        return [ParameterNode(listed, listed, None)] if listed else []
    written = [parameter_node(each) for each in children_of_type(listed, "parameter")]
    if (rest := listed.child_by_field_name("name")) is not None:
        written.append(ParameterNode(rest, rest, listed.child_by_field_name("type"), gathers=True))
    return written


def parameter_node(parameter: Node) -> ParameterNode:
    return ParameterNode(parameter, name_in(parameter), parameter.child_by_field_name("type"))


def declare_parameters(file: Lowering, written: Sequence[ParameterNode]) -> tuple[Parameter, ...]:
    """Bind parameters in the current scope."""
    return tuple([_parameter(file, each) for each in written])


def overload_suffix(written: Sequence[ParameterNode]) -> str:
    """The parameters' types as they tell overloads apart in ids: `(int,List<string>,bool&)`."""
    text = [
        squeezed(each.type) + "&" * any(word in _PASSED_BY for word in modifiers_of(each.node))
        for each in written
    ]
    return f"({','.join(text)})"


def _parameter(file: Lowering, written: ParameterNode) -> Parameter:
    refer_to_attributes(file, written.node)
    declared, default = declared_type(file, written.type), after(written.node, "=")
    binding = file.declare(word_of(written.name), 0, None, declared)
    if written.gathers:
        each = declared.arguments[-1] if type(declared) is Apply else UNKNOWN
        return Parameter(binding, Passing.REST, optional=True, each=each)
    if default is None:
        return Parameter(binding)
    return Parameter(binding, optional=True, default=file.expression(default))
