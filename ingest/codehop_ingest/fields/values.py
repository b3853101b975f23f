"""Reads arguments, lists, dictionaries and object literals for the paths that they name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.fields.models import Model, Models
from codehop_ingest.fields.paths import Paths, Place
from codehop_ingest.fields.spec import Fields, Key, Orm
from codehop_ingest.frameworks.dotted_names import NameTable, lies_in
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.resolve import (
    File,
    Function,
    ResolvedBinding,
    Scope,
    Symbol,
    bindings_in,
    local_values,
)

EXPRESSIONS_ONLY = Fields()
"""For a value that names fields only through `Orm.expressions`."""

_STRINGS = Fields(strings=True)

_Entry = tuple[Key, e.Expression, int]
"""A key, its value, and its line if that is known."""


class ValueReader:
    def __init__(self, models: Models, paths: Paths) -> None:
        self._models, self._paths, self._resolver = models, paths, models.resolver
        self._stores = cache(_stores_by_variable)
        self._row_of = cache(lambda orm, values: _expression(orm, models.names.of_values(values)))
        self._seen: set[tuple[int, Fields, Model, Symbol]] = set()

    def read_call(
        self, place: Place, file: File, call: e.Call, fields: Fields, model: Model
    ) -> None:
        self._seen.clear()
        self._arguments(place, file, call, fields, model)

    def read(
        self, place: Place, file: File, value: e.Expression, fields: Fields, model: Model
    ) -> None:
        self._seen.clear()
        self._value(place, file, value, fields, model)

    def _arguments(
        self, place: Place, file: File, call: e.Call, fields: Fields, model: Model
    ) -> None:
        place = place.at(call.line)
        given = zip_longest(call.arguments, call.labels, call.argument_lines)
        for position, (value, label, line) in enumerate(given):
            if label == e.SPREAD_KEYWORDS:
                self._value(place, file, value, _spread(fields), model)
            elif label and label != e.SPREAD:
                self._entry(place, file, (label, value, line), fields, model, fields.keywords)
            elif inner := fields.options.get(position, fields):
                self._value(place.at(line), file, value, inner, model)

    def _entry(
        self, place: Place, file: File, entry: _Entry, fields: Fields, model: Model, is_path: bool
    ) -> None:
        key, value, line = entry
        place = place.at(line)
        if key in fields.options or key in fields.groups:
            if inner := fields.options.get(key, fields):
                self._value(place, file, value, inner, model)
            return
        if is_path and type(key) is str:
            holders = self._paths.add_text(place, model, key, fields.access, value)
            if fields.descends and not holders:
                self._value(place, file, value, fields, model)
            for holder in holders:
                for other in self._models.related(holder, key) if fields.related else ():
                    assert fields.related
                    self._value(place, file, value, fields.related(), other)
        if model.orm.expressions and type(value) is not e.Literal:
            self._value(place, file, value, EXPRESSIONS_ONLY, model)

    def _value(
        self, place: Place, file: File, value: e.Expression, fields: Fields, model: Model
    ) -> None:
        if type(value) is e.Literal:
            if is_string(value):
                self._string(place.at(value.line), value.text, fields, model)
        elif type(value) is e.Call:
            self._call(place, file, value, fields, model)
        elif type(value) is e.Member and value.name in model.orm.wrappers:
            self._value(place, file, value.base, fields, model)
        elif type(value) is e.Name or type(value) is e.Member:
            self._variable(place, file, value, fields, model)
        elif type(value) is e.Collection and len(value.contents) == 2:
            for entry in _pairs(value):
                self._entry(place, file, entry, fields, model, fields.keys)
        elif type(value) is e.Declared:
            self._object(place, file.scopes[value.scope], fields, model)
        elif is_string(value):
            if fields.parser:
                self._string(place, _joined(value), fields, model)
        elif type(value) is e.Cast:
            self._value(place, file, value.value or value.type, fields, model)
        elif type(value) is not e.Apply:
            for part in e.parts_of(value):
                self._value(place, file, part, fields, model)

    def _string(self, place: Place, text: str, fields: Fields, model: Model) -> None:
        if fields.parser:
            for path in fields.parser(text):
                self._paths.add_parsed(place, model, path)
        elif fields.strings:
            self._paths.add_text(place, model, text, fields.access)

    def _call(self, place: Place, file: File, call: e.Call, fields: Fields, model: Model) -> None:
        orm, callee = model.orm, call.callee
        if e.last_name(callee) in orm.wrappers:
            if type(callee) is e.Member:
                self._value(place, file, callee.base, fields, model)
            self._arguments(place, file, call, _wrapped(fields), model)
        elif e.last_name(callee) in orm.mappers:
            for callback in (each for each in call.arguments if type(each) is e.Declared):
                if result := self._resolver.body_of(file.scopes[callback.scope]):
                    self._value(place, file, result, fields, model)
        elif orm.expressions and (own := self._row_named(file, callee, orm)):
            self._arguments(place, file, call, own, model)
        elif orm.outer_references and self._models.queried(file, call):
            for part in e.walk(call):
                if type(part) is e.Call and e.last_name(part) in orm.outer_references:
                    self._arguments(place, file, part, _STRINGS, model)
        elif orm.expressions:
            self._results(file, call, model)

    def _row_named(self, file: File, callee: e.Expression, orm: Orm) -> Fields | None:
        if file.scopes[0].wildcards:
            return _expression(orm, self._models.names.of(file, callee))
        return self._row_of(orm, self._resolver.type_of(file, callee))

    def _results(self, file: File, call: e.Call, model: Model) -> None:
        """A function that builds conditions names fields of each query that is given them."""
        for target in self._resolver.call_targets(file, call):
            function = target.callee.scope if type(target.callee) is Function else None
            if not (function and function.symbol) or function.file.is_stub:
                continue
            key = id(function), EXPRESSIONS_ONLY, model, function.symbol
            given = self._resolver.return_type(function)
            is_new = key not in self._seen and self._row_of(model.orm, given)
            if is_new and (result := self._resolver.body_of(function)):
                self._seen.add(key)
                place = Place(function.symbol, 0, is_borrowed=True)
                self._value(place, function.file, result, EXPRESSIONS_ONLY, model)

    def _variable(
        self, place: Place, file: File, name: e.Name | e.Member, fields: Fields, model: Model
    ) -> None:
        """A variable of the function, or a constant, which is then a user too. What other
        functions assign is not followed."""
        if (key := (id(name), fields, model, place.user)) in self._seen:
            return
        self._seen.add(key)
        if type(name) is e.Name and (values := local_values(file, name)):
            for value in values:
                self._value(place, file, value, fields, model)
            for entry in self._added_to(file, name) if model.orm.typed else ():
                self._entry(place, file, entry, fields, model, fields.keys)
        elif fields is not EXPRESSIONS_ONLY or type(name) is e.Name:
            for each in bindings_in(self._resolver.lookup(file, name)):
                home, binding = each.home, each.binding
                is_constant = binding.origin < 0 and _is_outside_functions(home)
                if is_constant and binding.value and not (home.file.is_stub or each.declared):
                    self._constant(place.at(name.line), each, binding.value, fields, model)

    def _added_to(self, file: File, variable: e.Name) -> Iterator[_Entry]:
        """What a function adds to an object in one of its variables, as `where.name = name`."""
        lookup = self._resolver.lookup
        for target, entry in self._stores(file).get(variable.name, ()):
            if lookup(file, target) == lookup(file, variable):
                yield entry

    def _constant(
        self,
        place: Place,
        found: ResolvedBinding,
        value: e.Expression,
        fields: Fields,
        model: Model,
    ) -> None:
        home = found.home
        holder = home.file.symbol_of(found.binding)
        if home.owner is not place.user:
            self._value(place._replace(is_fixed=True), home.file, value, fields, model)
        line = holder.definition.line if holder and holder.definition else place.line
        if not place.is_fixed and (holder or home.owner is place.user):
            self._value(Place(home.owner, line, is_borrowed=True), home.file, value, fields, model)

    def _object(self, place: Place, scope: Scope, fields: Fields, model: Model) -> None:
        if scope.kind is not ScopeKind.CLASS or scope.symbol:
            return
        for name, bindings in scope.names.items():
            for binding in bindings if name[:1] != "%" else ():
                entry = name, binding.value or e.UNKNOWN, binding.line
                self._entry(place, scope.file, entry, fields, model, fields.keys)
        for spread in scope.facts.delegates:
            self._value(place, scope.file, spread, fields, model)


def _stores_by_variable(file: File) -> dict[str, list[tuple[e.Name, _Entry]]]:
    stores: dict[str, list[tuple[e.Name, _Entry]]] = defaultdict(list)
    for each in file.facts.stores:
        if type(each.target) is e.Name and type(each.key) is e.Literal:
            stores[each.target.name].append((each.target, (each.key.text, each.value, each.line)))
    return stores


def _pairs(table: e.Collection) -> Iterator[_Entry]:
    """A dictionary's entries. If it spreads another, which value is whose is not known."""
    keys, values = (each.options if type(each) is e.Either else (each,) for each in table.contents)
    if len(keys) == 1:
        values = (table.contents[1],)
    elif len(keys) != len(values):
        values = (e.UNKNOWN,) * len(keys)
    for key, value in zip(keys, values, strict=True):
        yield (key.text, value, key.line) if type(key) is e.Literal else (-1, value, 0)


def _joined(text: e.Expression) -> str:
    """A string that is put together, with `?` for each part that is not written out."""
    if type(text) is e.Literal:
        return text.text
    return "".join(map(_joined, e.parts_of(text))) if is_string(text) else "?"


def _is_outside_functions(scope: Scope | None) -> bool:
    while scope is not None and scope.kind is not ScopeKind.FUNCTION:
        scope = scope.parent
    return scope is None


def _expression(orm: Orm, names: list[str]) -> Fields | None:
    named, packages = _expressions_of(orm)
    within = (row for package, row in packages for name in names if lies_in(name, package))
    return named.first(names) or next(within, None)


@cache
def _expressions_of(orm: Orm) -> tuple[NameTable[Fields], list[tuple[str, Fields]]]:
    rows = orm.expressions.items()
    return NameTable(rows), [(name[:-2], row) for name, row in rows if name.endswith(".*")]


@cache
def _spread(fields: Fields) -> Fields:
    """For a dictionary whose keys become keywords."""
    return replace(fields, strings=False, keys=fields.keywords)


@cache
def _wrapped(fields: Fields) -> Fields:
    """For the arguments of a call such as `dict(a=1)`, whose keywords become keys."""
    return replace(fields, keywords=fields.keys)
