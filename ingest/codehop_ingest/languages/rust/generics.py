"""Lowers the type parameters of Rust's items, with the bounds from their `where` clauses."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, VALUE, Expression, TypeParameter
from codehop_ingest.facts import Visible
from codehop_ingest.languages.rust.paths import declared_name
from codehop_ingest.languages.rust.types import all_of, bounds_in
from codehop_ingest.languages.syntax import children_in, children_of, children_of_type, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering


def declare_type_parameters(file: Lowering, item: Node) -> tuple[Expression, ...]:
    """Bind an item's type parameters in the current scope."""
    out, bounds, parameters = file.out, _where(item), list[Expression]()
    is_function = item.type.startswith("function")
    for node in children_in(item, "type_parameters"):
        name = declared_name(node)
        if node.type == "const_parameter":
            declared = file.type(node.child_by_field_name("type"))
            out.bind(name, annotation=declared, space=VALUE, visible=Visible.INSIDE)
            parameters.append(TypeParameter(name))
        elif node.type == "type_parameter":
            written = [*bounds_in(node.child_by_field_name("bounds")), *bounds.pop(name, ())]
            bound, default = all_of(file, written), node.child_by_field_name("default_type")
            if is_function and any(each.type == "function_type" for each in written):
                # `F: Fn(A) -> B` is a signature. As such it types closures, and they show B.
                out.bind(name, bound, space=TYPE, visible=Visible.INSIDE)
                parameters.append(TypeParameter(name))
                continue
            declaration = TypeParameter(name, bound, file.type(default) if default else None)
            parameters.append(out.bind_type_parameter(declaration))
    for bound_node in (each for others in bounds.values() for each in others):
        out.evaluate(file.type(bound_node))
    return tuple(parameters)


def _where(item: Node) -> dict[str, list[Node]]:
    """The bounds in an item's `where` clause, by the text of what they bound."""
    bounds: dict[str, list[Node]] = defaultdict(list)
    for clause in children_of_type(item, "where_clause"):
        for predicate in children_of(clause):
            left = predicate.child_by_field_name("left")
            if left is not None and left.type == "higher_ranked_trait_bound":
                left = left.child_by_field_name("type")
            bounds[text_of(left)] += bounds_in(predicate.child_by_field_name("bounds"))
    return bounds
