"""Lowers the imports and exports of ES modules, and the exports of CommonJS."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import ORDINARY, Expression, Imported, Member, Name
from codehop_ingest.facts import Visible, Wildcard
from codehop_ingest.languages.shorthands import member_chain
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    first_child,
    line_of,
    squeezed,
    text_in,
    text_of,
)
from codehop_ingest.languages.typescript import declarations, patterns
from codehop_ingest.languages.typescript.nodes import (
    dotted,
    key_of,
    keywords,
    statement_around,
    string_value,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import DEFAULT, Naming
from codehop_ingest.languages.typescript.testing import FRAMEWORKS

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering


def module_of(file: Lowering, specifier: str, node: Node) -> Imported:
    file.has_tests = file.has_tests or specifier in FRAMEWORKS
    return Imported(specifier, line_of(node))


def exported_name(target: Node) -> str | None:
    """What an assignment to `module.exports` or to a member of it exports."""
    holder, _, name = dotted(target).rpartition(".")
    if (holder, name) == ("module", "exports"):
        return DEFAULT
    return name if holder in ("exports", "module.exports") else None


def export_value(file: Lowering, name: str, written: Node, statement: Node) -> Expression:
    """Export an expression under a name, and give something that stands for its value."""
    out, inner, whole = file.out, unwrapped(written), statement_around(statement)
    own = inner.child_by_field_name("name") if name == DEFAULT else None
    naming = Naming(text_of(own) or name, "Variable", own or statement, whole)
    symbol = -1
    is_chained = inner.type == "assignment_expression" and inner.id not in file.models
    if dotted(inner) or is_chained or _is_void(inner):
        value = file.expression(written)
    elif name == DEFAULT and inner.type == "object":
        # Its functions are called what importers call them.
        file.namings[inner.id] = naming._replace(name="")
        value = file.expression(written)
    else:
        value, symbol = declarations.named_value(file, written, naming)
    is_alias = isinstance(value, Name) or patterns.is_import(value)
    if isinstance(value, Name):
        value = Name(value.name, value.scope)
    home = file.frame.scope if statement.type == "export_statement" else 0
    out.bind(name, value, scope=home, visible=Visible.OUTSIDE, is_alias=is_alias, definition=symbol)
    if isinstance(value, Imported) and name == DEFAULT:
        out.facts.wildcards.append(Wildcard(home, value, ORDINARY, Visible.OUTSIDE))
    return Member(own_module(file), name)


def own_module(file: Lowering) -> Imported:
    return Imported("./" + file.out.facts.path.rpartition("/")[2])


def _is_void(node: Node) -> bool:
    """Compilers write `exports.a = void 0` ahead of the real export."""
    return node.type == "undefined" or text_in(node, "operator") == "void"


def _source(file: Lowering, node: Node) -> Imported | None:
    specifier = string_value(node.child_by_field_name("source"))
    return None if specifier is None else module_of(file, specifier, node)


def _import(file: Lowering, node: Node) -> None:
    required = child_of_type(node, "import_require_clause")
    module = _source(file, required or node)
    if module is None:
        return
    file.out.evaluate(module)
    for clause in [required] if required else children_of(child_of_type(node, "import_clause")):
        if clause.type == "identifier":
            _bind_import(file, text_of(clause), Member(module, DEFAULT))
        elif clause.type == "named_imports":
            for name, alias in map(_split, children_of(clause)):
                _bind_import(file, alias, Member(module, name))
        else:
            _bind_import(file, text_of(first_child(clause)), module)


def _bind_import(file: Lowering, name: str, value: Expression) -> None:
    file.out.bind(name, value, visible=Visible.INSIDE, is_alias=True)


def _import_alias(file: Lowering, node: Node) -> None:
    """`import a = b.c`."""
    parts = children_of(node) or [node]
    first, *rest = squeezed(parts[-1]).split(".")
    value = member_chain(Name(first, file.out.scope), rest)
    file.declare(text_of(parts[0]), value, is_alias=True)


def _export(file: Lowering, node: Node) -> None:
    out, tokens, module = file.out, keywords(node), _source(file, node)
    if (declaration := node.child_by_field_name("declaration")) is not None:
        _export_declaration(file, declaration, is_default=DEFAULT in tokens)
    elif DEFAULT in tokens or "=" in tokens:
        for written in children_of(node)[-1:]:
            export_value(file, DEFAULT, written, node)
    elif (clause := child_of_type(node, "export_clause")) is not None:
        for name, alias in map(_split, children_of(clause)):
            _bind_export(file, alias, Member(module, name) if module else Name(name, out.scope))
    elif module is not None and (namespace := child_of_type(node, "namespace_export")):
        _bind_export(file, key_of(first_child(namespace)) or DEFAULT, module)
    elif module is not None:
        out.facts.wildcards.append(Wildcard(out.scope, module, ORDINARY, Visible.OUTSIDE))


def _export_declaration(file: Lowering, node: Node, is_default: bool) -> None:
    scope = file.out.scope
    if is_default or scope in file.exporting:
        file.statement(node)
    else:
        file.exporting.add(scope)
        file.statement(node)
        file.exporting.remove(scope)
    if is_default:
        _bind_export(file, DEFAULT, Name(text_in(node, "name"), scope))


def _bind_export(file: Lowering, name: str, value: Expression) -> None:
    file.out.bind(name, value, visible=Visible.OUTSIDE, is_alias=True)


def _split(specifier: Node) -> tuple[str, str]:
    """The `a` and the `b` of `a as b`."""
    name = key_of(specifier.child_by_field_name("name"))
    return name, key_of(specifier.child_by_field_name("alias")) or name


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "import_statement": _import,
    "import_alias": _import_alias,
    "export_statement": _export,
}
