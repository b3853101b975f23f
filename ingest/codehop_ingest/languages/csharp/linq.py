"""Lowers LINQ's query syntax as the loops that it stands for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    UNKNOWN,
    VALUE,
    Collection,
    Element,
    Expression,
    Name,
    Unknown,
)
from codehop_ingest.languages.csharp.nodes import after, last_operand, word_of
from codehop_ingest.languages.csharp.spaces import GROUP, SEQUENCE
from codehop_ingest.languages.csharp.types import declared_type
from codehop_ingest.languages.csharp.variables import declare
from codehop_ingest.languages.syntax import child_of_type, children_of, name_in

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering


def _query(file: Lowering, node: Node) -> Expression:
    item: Expression = UNKNOWN
    with file.block():
        for clause in children_of(node):
            if clause.type in ("from_clause", "join_clause"):
                _range_variable(file, clause)
            elif clause.type == "let_clause":
                declare(file, name_in(clause), file.expression(last_operand(clause)), None)
            elif clause.type == "select_clause":
                item = file.expression(last_operand(clause))
            elif clause.type == "group_clause":
                item = Collection(GROUP, file.expressions(clause)[::-1])
            elif clause.type == "identifier":
                declare(file, clause, item, None)  # `into` goes on with what was selected.
            else:
                file.out.evaluate(Unknown(file.expressions(clause)))
    return Collection(SEQUENCE, (item,))


def _range_variable(file: Lowering, clause: Node) -> None:
    name, item = name_in(clause), Element(file.expression(after(clause, "in")), "iterate")
    declare(file, name, item, declared_type(file, clause.child_by_field_name("type")))
    for keyword in ("on", "equals"):
        file.out.test(file.expression(after(clause, keyword)))
    if (into := child_of_type(clause, "join_into_clause")) is not None:
        joined = Name(word_of(name), file.out.scope, clause.end_byte, space=VALUE)
        declare(file, name_in(into), Collection(SEQUENCE, (joined,)), None)


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {"query_expression": _query}
