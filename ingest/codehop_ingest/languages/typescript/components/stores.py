"""Lowers what Vue's stores do with names: `defineStore`, `mapState` and its like.

What a mapper puts among a component's options is lowered as the methods that it stands for.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.languages.syntax import children_of, line_of, text_of
from codehop_ingest.languages.typescript import functions
from codehop_ingest.languages.typescript.nodes import (
    arguments_of,
    callee_of,
    child_in,
    dotted,
    is_function,
    key_of,
    string_value,
    unwrapped,
)
from codehop_ingest.languages.typescript.state import Naming
from codehop_ingest.words import lower_first

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_MAPPERS = {"mapState", "mapWritableState", "mapGetters", "mapActions", "mapMutations"}
_STORE = re.compile(r"use([A-Z]\w*?)(?:Store)?")
"""How the function that gives a store of Pinia's is named, after the store's id."""


class _Entry(NamedTuple):
    name: str
    whole: Node
    value: Node


def lower_mapped(file: Lowering, call: Node, qualifier: str, flags: int) -> bool:
    """Add a mapper's entries to the options. False, with nothing done, for any other value."""
    if not (given := [unwrapped(each) for each in arguments_of(call)]) or not callee_of(call):
        return False
    package, mapper = _origin(file, callee_of(call))
    if mapper == "mapStores":
        return _lower_stores(file, given)
    is_pinia = package == "pinia" or bool(_STORE.fullmatch(dotted(given[0])))
    *leading, listed = given
    entries = _entries(listed) if mapper in _MAPPERS else []
    is_plain = all(dotted(each) or string_value(each) for each in leading)
    if not (entries and is_plain) or (is_pinia and not _can_read(leading, entries)):
        return False
    this = e.Self(file.out.scope)
    for entry in entries:
        line = line_of(entry.whole)
        with file.at_line(line):
            head = leading[:1] if is_pinia else [child_in(call, "function"), *leading]
            source = _silent(*map(file.expression, head))
        naming = Naming(entry.name, "Method", entry.whole, entry.whole, qualifier, flags, this)
        file.bind_member(entry.name, _method(file, naming, entry.value, source, is_pinia))
        file.hooks.append(e.Member(this, entry.name, line))
    return True


def _method(
    file: Lowering, naming: Naming, value: Node, source: e.Call, is_store: bool
) -> e.Expression:
    """`source` gives Pinia's store, or is the call of Vuex's mapper less its entries."""
    if is_function(value):
        function = functions.named_function(file, value, naming)
        _give(file, function, source)
        return function
    index = file.out.new_scope(ScopeKind.FUNCTION, file.define(naming), naming.flags)
    with functions.body_of(file, index, naming.this) as scope:
        line = line_of(value)
        if is_store:
            member = e.Member(source, string_value(value) or "", line)
            scope.result = member if naming.flags else e.Call(member, (), line)
        else:
            scope.result = e.Call(source.callee, (*source.arguments, file.expression(value)), line)
    return e.Declared(index)


def join_parts(file: Lowering, options: Node, scope: int) -> None:
    """In the options of `defineStore`, `this` is the whole store, and a getter is given that."""
    if (scope, "state") not in file.fields:
        return
    call = options.parent and options.parent.parent
    if call is None or callee_of(call).rpartition(".")[2] != "defineStore":
        return
    facts, this = file.out.facts, e.Self(scope)
    parts = {name: e.Member(this, name, space=e.VALUE) for name in ("getters", "actions")}
    state = _silent(e.Member(this, "state", space=e.VALUE))
    for name, other in (("getters", "actions"), ("actions", "getters")):
        index = file.fields.get((scope, name))
        value = None if index is None else facts.bindings[index].value
        if type(value) is e.Cast and type(value.type) is e.Declared:
            facts.scopes[value.type.scope].delegates += (state, parts[other])
            if name == "getters":
                _make_getters(file, value.type.scope)


def _make_getters(file: Lowering, table: int) -> None:
    facts = file.out.facts
    for index, scope in enumerate(facts.scopes[table:], table):
        if scope.parent == table and scope.kind is ScopeKind.FUNCTION and scope.definition >= 0:
            scope.flags |= Flag.GETTER
            _give(file, e.Declared(index), e.Self(table))


def _give(file: Lowering, function: e.Declared, value: e.Expression) -> None:
    """Say what a function's first parameter always is."""
    facts = file.out.facts
    for parameter in facts.scopes[function.scope].parameters[:1]:
        facts.bindings[parameter.binding].value = value


def _lower_stores(file: Lowering, given: list[Node]) -> bool:
    """A store's id is in another file, so the function's name stands for it."""
    ids = [found[1] for each in given if (found := _STORE.fullmatch(dotted(each)))]
    if len(ids) != len(given):
        return False
    for node, name in zip(given, ids, strict=True):
        file.bind_member(f"{lower_first(name)}Store", _silent(file.expression(node)))
    return True


def _origin(file: Lowering, written: str) -> tuple[str, str]:
    """The module that a dotted name is imported from, if any, and its name there."""
    first, *names = written.split(".")
    bindings = (it for it in file.out.facts.bindings if it.name == first and not it.scope)
    root, path = e.member_path(next((it.value for it in bindings if it.value), e.UNKNOWN))
    return root.specifier if type(root) is e.Imported else "", [first, *path, *names][-1]


def _entries(listed: Node) -> list[_Entry]:
    """None, unless all their names are written out."""
    entries = []
    for node in children_of(listed):
        key = node.child_by_field_name("key") or node.child_by_field_name("name")
        if listed.type == "array" and (name := string_value(node)):
            entries.append(_Entry(name, node, node))
        elif listed.type == "object" and key is not None and text_of(key)[:1] != "[":
            value = unwrapped(node.child_by_field_name("value") or node)
            entries.append(_Entry(key_of(key), node, value))
        else:
            return []
    return entries


def _can_read(stores: list[Node], entries: list[_Entry]) -> bool:
    return len(stores) == 1 and all(string_value(it) or is_function(it) for *_, it in entries)


def _silent(callee: e.Expression, *arguments: e.Expression) -> e.Call:
    return e.Call(callee, arguments, kind=e.CallKind.SILENT)
