"""Lowers the models that a library makes from an object of fields, as classes with those fields."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeKind, Side
from codehop_ingest.languages.syntax import children_of, children_of_type, first_child, text_of
from codehop_ingest.languages.typescript import imports, objects, prototypes
from codehop_ingest.languages.typescript.nodes import (
    FUNCTIONS,
    arguments_of,
    callee_of,
    child_in,
    dotted,
    key_of,
    statement_around,
    string_value,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering


class _Maker(NamedTuple):
    """A library, the base class in its stub, and where a model's fields can be read."""

    library: str
    base: str
    side: Side = Side.INSTANCE


_MAKERS = {
    "model": _Maker("mongoose", "CompiledModel"),
    "define": _Maker("sequelize", "Model"),
    **dict.fromkeys(
        ("pgTable", "mysqlTable", "sqliteTable"), _Maker("drizzle-orm", "Table", Side.BOTH)
    ),
}
"""By the function that takes a model's name and fields."""
_MEMBERS = {"methods": False, "statics": True}
"""The tables of a schema's functions, and whether those are static."""
_HOOKS = ("pre", "post")


def declare_models(file: Lowering, root: Node, source: bytes) -> None:
    """Make a class for each such call at the top of a file, ahead of the code that adds to it."""
    makers = {name: row for name, row in _MAKERS.items() if row.library.encode() in source}
    held = list(_held_values(root)) if makers else []
    values = {text_of(name): value for name, value in held if name}
    for name, value in held:
        # `models.User || model("User", schema)` makes it once, and `User = model(...)` is global.
        is_wrapped = value.type in ("binary_expression", "assignment_expression")
        call = unwrapped(child_in(value, "right")) if is_wrapped else value
        maker, given = makers.get(callee_of(call).rpartition(".")[2]), arguments_of(call)
        if not (maker and len(given) > 1 and (own_name := string_value(given[0]))):
            continue
        schema = values.get(dotted(given[1]), unwrapped(given[1]))
        fields = next(map(unwrapped, arguments_of(schema)), schema)
        if fields.type == "object":
            place = schema if dotted(given[1]) else value
            whole = statement_around(place.parent or place)
            naming = Naming(text_of(name) or own_name, "Class", place, whole)
            index = file.models[value.id] = _model_class(file, naming, maker, call, fields)
            file.schemas[dotted(given[1])] = index


def assigned(file: Lowering, node: Node, target: Node, written: Node) -> e.Expression | None:
    """Lower `schema.methods.name = function` or `schema.statics = {...}`, if it is either."""
    schema, _, rest = dotted(target).partition(".")
    (table, _, name), value = rest.partition("."), unwrapped(written)
    is_code = value.type in FUNCTIONS if name else value.type == "object"
    if not (schema in file.schemas and table in _MEMBERS and is_code):
        return None
    index, is_static = file.schemas[schema], _MEMBERS[table]
    with file.out.inside(index):
        if name:
            flags, this = Flag.STATIC * is_static, e.Self(index, is_static)
            whole = statement_around(node)
            file.namings[value.id] = Naming(name, "Method", target, whole, "", flags, this)
            side = Side.STATIC if is_static else Side.INSTANCE
            file.bind_member(name, file.expression(written), side=side)
        else:
            objects.lower_entries(file, value, Naming("", "", value, value))
    return e.NULL


def note_hooks(file: Lowering, callee: str, arguments: list[Node]) -> None:
    """In `schema.pre("save", function () {})`, `this` is a document."""
    schema, _, method = callee.partition(".")
    if method in _HOOKS and schema in file.schemas:
        this = e.Self(file.schemas[schema])
        file.receivers |= {it.id: this for it in arguments if it.type == "function_expression"}


def _held_values(root: Node) -> Iterator[tuple[Node | None, Node]]:
    """What a file's top declares, exports or only calls, each with its variable's name, if any."""
    for statement in children_of(root):
        inner = statement.child_by_field_name("declaration") or statement
        for each in children_of_type(inner, "variable_declarator"):
            name, value = child_in(each, "name"), each.child_by_field_name("value")
            if value is not None and name.type == "identifier":
                yield name, unwrapped(value)
        first = first_child(statement)
        left = first.child_by_field_name("left") if first else None
        if first is not None and left is not None and imports.exported_name(left):
            yield None, unwrapped(child_in(first, "right"))
        elif first is not None and first.type == "call_expression":
            yield None, first
        elif statement.type == "export_statement" and statement.child_by_field_name("value"):
            yield None, unwrapped(child_in(statement, "value"))


def _model_class(file: Lowering, naming: Naming, maker: _Maker, call: Node, fields: Node) -> int:
    """A type argument declares the fields already, so the class only inherits them."""
    out, typed = file.out, children_of(call.child_by_field_name("type_arguments"))[:1]
    index = out.new_scope(ScopeKind.CLASS, file.define(naming, fields))
    prototypes.note_class(file, naming.name, index)
    with out.inside(index) as scope:
        library = e.Member(e.Imported(maker.library), maker.base, space=e.TYPE)
        scope.bases = (*filter(None, map(file.type, typed)), library)
        for entry in children_of_type(fields, "pair") if not typed else ():
            key = child_in(entry, "key")
            symbol = file.define(Naming(key_of(key), "Variable", key, entry))
            file.bind_member(key_of(key), e.UNKNOWN, side=maker.side, definition=symbol)
    return index
