"""Lowers Python's imports."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import EVERY, Expression, Imported, Member
from codehop_ingest.facts import Wildcard
from codehop_ingest.languages import handlers
from codehop_ingest.languages.python.assignments import bind
from codehop_ingest.languages.syntax import has_token, line_of, name_in, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering


def _import(file: Lowering, node: Node) -> None:
    for item in node.children_by_field_name("name"):
        module, alias = _split(item)
        if alias:
            _bind(file, alias, module, Imported(module, line_of(item)), node)
        else:
            top = module.partition(".")[0]
            _bind(file, top, top, Imported(top), node)
            file.out.evaluate(Imported(module, line_of(item)))


def _import_from(file: Lowering, node: Node) -> None:
    module = _dotted_text(node.child_by_field_name("module_name"))
    if has_token(node, "wildcard_import"):
        file.out.facts.wildcards.append(Wildcard(file.out.scope, Imported(module, line_of(node))))
    for item in node.children_by_field_name("name"):
        name, alias = _split(item)
        value = Member(Imported(module, line_of(node)), name, line_of(node), EVERY)
        _bind(file, alias or name, f"{module}.{name}", value, node)


def _bind(file: Lowering, name: str, dotted: str, value: Expression, node: Node) -> None:
    file.imported[name] = dotted
    bind(file, name, value, node.end_byte, is_alias=True, space=EVERY)


def _split(item: Node) -> tuple[str, str]:
    """The `a` and the `b` of `a as b`."""
    name = name_in(item)
    return _dotted_text(name), text_in(item, "alias")


def _dotted_text(node: Node | None) -> str:
    return "".join(text_of(node).replace("\\", "").split())


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "import_statement": _import,
    "import_from_statement": _import_from,
    "future_import_statement": handlers.ignore,
}
