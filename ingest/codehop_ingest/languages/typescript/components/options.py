"""Lowers the options of a Vue component or mixin as the one object that `this` is in them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.languages.syntax import children_of, first_child, line_of, outermost, text_of
from codehop_ingest.languages.typescript import functions, objects
from codehop_ingest.languages.typescript.components.markup import pascal_case
from codehop_ingest.languages.typescript.components.registered import lazily_loaded, registered
from codehop_ingest.languages.typescript.components.stores import join_parts, lower_mapped
from codehop_ingest.languages.typescript.nodes import callee_of, is_function, key_of, unwrapped
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_DEFINERS = {"defineComponent", "defineNuxtComponent", "Vue.extend", "Vue.component", "Vue.mixin"}
_MEMBERS = {"methods": 0, "filters": 0, "computed": Flag.GETTER}
"""The options whose entries are the instance's, with their flags."""
_OF_APPLICATION = re.compile(r"\bthis\.(\$\w+)")
_GIVE_MEMBERS = ("data", "setup", "asyncData")


def lower_object(file: Lowering, node: Node) -> e.Expression:
    if not _is_options(file, node):
        index = len(file.out.facts.scopes)
        literal = objects.object_literal(file, node)
        join_parts(file, node, index)
        return literal
    out, naming = file.out, file.namings.pop(node.id, None)
    index = out.new_scope(ScopeKind.CLASS)
    with out.inside(index):
        for entry in children_of(node):
            _option(file, entry, naming.name if naming else "")
        for name in dict.fromkeys(_OF_APPLICATION.findall(text_of(node))):
            file.bind_member(name, registered(name), is_alias=True)
    file.options.append(index)
    if not file.is_component:
        while file.hooks:
            out.evaluate(file.hooks.pop())
    return e.Cast(e.Declared(index))


def _is_options(file: Lowering, node: Node) -> bool:
    """Outside a component's file, only `methods` or `computed` tells options from other objects."""
    around = outermost(node, "as_expression", "parenthesized_expression").parent
    if around is None or around.type not in (
        "arguments",
        "export_statement",
        "variable_declarator",
    ):
        return False
    is_defined = around.parent is not None and callee_of(around.parent) in _DEFINERS
    if file.is_component and (is_defined or around.type == "export_statement"):
        return True
    groups = (_parts(each) for each in children_of(node) if each.type == "pair")
    has_members = any(key in ("methods", "computed") and it.type == "object" for key, it in groups)
    return has_members and (is_defined or around.type != "arguments")


def _parts(entry: Node) -> tuple[str, Node]:
    """An entry's key, and its value or else the entry itself."""
    key = entry.child_by_field_name("key") or entry.child_by_field_name("name")
    return key_of(key or entry), unwrapped(entry.child_by_field_name("value") or entry)


def _option(file: Lowering, entry: Node, holder: str) -> None:
    (key, value), this = _parts(entry), e.Self(file.out.scope)
    qualifier = f"{holder}.{key}".lstrip(".")
    if value.type == "object" and key in _MEMBERS:
        file.bind_member(key, this)
        for each in children_of(value):
            _member(file, each, qualifier, _MEMBERS[key])
    elif key in _MEMBERS and lower_mapped(file, value, qualifier, _MEMBERS[key]):
        file.bind_member(key, this)
    elif value.type == "object" and key == "watch":
        for each in children_of(value):
            _watcher(file, each, qualifier)
    elif value.type == "object" and key == "components":
        for each in children_of(value):
            _member(file, each, qualifier, 0, is_tag=True)
    elif key in ("mixins", "extends") and entry.type == "pair":
        for each in children_of(value) if value.type == "array" else [value]:
            objects.spread(file, file.expression(each))
    elif is_function(value):
        _hook(file, entry, key, key, holder)
        if key in _GIVE_MEMBERS:
            objects.spread(file, e.Call(e.Member(this, key), kind=e.CallKind.SILENT))
    else:
        _member(file, entry, holder, 0)


def _function(file: Lowering, entry: Node, name: str, qualifier: str, flags: int) -> e.Expression:
    naming = Naming(name, "Method", entry, entry, qualifier, flags, e.Self(file.out.scope))
    return functions.named_function(file, _parts(entry)[1], naming)


def _member(file: Lowering, entry: Node, qualifier: str, flags: int, is_tag: bool = False) -> None:
    name, value = _parts(entry)
    bound = pascal_case(name) if is_tag else name
    if entry.type == "spread_element":
        if not lower_mapped(file, unwrapped(first_child(entry) or entry), qualifier, flags):
            objects.spread(file, file.expression(first_child(entry)))
    elif entry.type == "shorthand_property_identifier":
        objects.bind_entry(file, bound, file.name(entry))
    elif is_tag and (loaded := lazily_loaded(value)):
        file.consume(value)
        file.bind_member(bound, loaded, is_alias=True)
    elif is_function(value) and not is_tag:
        file.bind_member(name, _function(file, entry, name, qualifier, flags))
    elif flags and value.type == "object":
        for accessor in (each for each in children_of(value) if is_function(_parts(each)[1])):
            kind = Flag.SETTER if _parts(accessor)[0] == "set" else Flag.GETTER
            file.bind_member(name, _function(file, accessor, name, qualifier, kind))
    else:
        objects.bind_entry(file, bound, file.expression(value))


def _watcher(file: Lowering, entry: Node, qualifier: str) -> None:
    """A watcher has the name of what it watches, and must not hide that."""
    name, value = _parts(entry)
    handlers = [each for each in children_of(value) if _parts(each)[0] == "handler"]
    if value.type == "object" and handlers:
        entry, value = handlers[0], _parts(handlers[0])[1]
    if is_function(value):
        _hook(file, entry, name, f"%{name}", qualifier)
    elif value.type == "string":
        file.hooks.append(e.Member(e.Self(file.out.scope), text_of(value)[1:-1], line_of(value)))
    else:
        file.consume(value)


def _hook(file: Lowering, entry: Node, name: str, bound: str, qualifier: str) -> None:
    """A function that Vue calls for the component."""
    file.bind_member(bound, _function(file, entry, name, qualifier, 0))
    file.hooks.append(e.Member(e.Self(file.out.scope), bound, line_of(entry)))
