"""Reads the classes that are about a model: forms, serializers, repositories and their like."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, Flag, ScopeKind
from codehop_ingest.fields.arguments import arguments_at, written_call
from codehop_ingest.fields.models import Model, Models, names_within
from codehop_ingest.fields.paths import Paths, Place
from codehop_ingest.fields.spec import Declaration, Fields
from codehop_ingest.fields.values import ValueReader
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.resolve import Access, Scope, Symbol

_MOST = 2 / 3


class ClassReader:
    def __init__(self, models: Models, paths: Paths, values: ValueReader) -> None:
        self._models, self._paths, self._values = models, paths, values
        self._resolver, self._names = models.resolver, models.names
        self._decorators = cache(lambda row: NameTable(row.decorators.items()))
        self._on_relations = cache(lambda row: NameTable(row.related_decorators.items()))

    def read(self, cls: Scope) -> None:
        for row, model in self._models.subjects(cls):
            self._read(cls, row, model)
        for orm in self._models.orms:
            if orm.tags and cls.symbol:
                self._tags(Model(orm, cls))

    def read_for(self, cls: Scope, model: Model) -> None:
        """Read a class that a call has registered for a model."""
        for orm, row in self._models.declarations(cls):
            if orm is model.orm:
                self._read(cls, row, model)

    def read_call_of(self, place: Place, method: Scope) -> None:
        """A call of a derived query or of an accessor spells its fields too."""
        for row, model in self._models.subjects(method.parent) if method.parent else ():
            self._derived(place, method, row, model)
            for pattern, access in row.accessors.items():
                for name in names_within(method.name, (pattern,)):
                    if len(method.facts.parameters) == (access is Access.WRITE):
                        self._paths.add(place, model, [name[0].lower() + name[1:]], access)

    def _read(self, cls: Scope, row: Declaration, model: Model) -> None:
        for path, fields in row.attributes.items():
            for each in self._models.attribute(cls, path):
                home, value = each.home, each.binding.value
                holder = home.file.symbol_of(each.binding)
                if value and holder and holder.definition:
                    # An inner class such as `Meta` has no users of its own.
                    user = home.parent.owner if "." in path and home.parent else home.owner
                    place = Place(user, holder.definition.line)
                    self._values.read(place, home.file, value, fields, model)
        self._decorated(cls.owner, row, model)
        if row.has_lists:
            self._lists(cls, row, model)
        if row.methods or row.derived or row.decorators or row.mirrors is not None:
            for name, bindings in cls.names.items():
                for binding in bindings:
                    self._member(cls, name, binding, row, model)

    def _tags(self, model: Model) -> None:
        """A relation uses the keys that its tag names."""
        cls, models = model.cls, self._models
        for name, tag in models.tags(model).items():
            field = cls.file.symbol_of(cls.names[name][0]) if name in cls.names else None
            if not (tag.readings and field and field.definition):
                continue
            for other in models.related(model, name):
                readings = (
                    [(model if link.is_own else other, link.name) for link in reading]
                    for reading in tag.readings
                )
                best = max(readings, key=lambda keys: [bool(models.fields(*it)) for it in keys])
                for holder, key in best:
                    self._paths.add(Place(field, field.definition.line), holder, [key], Access.NONE)

    def _member(
        self, cls: Scope, name: str, binding: Binding, row: Declaration, model: Model
    ) -> None:
        symbol, scope = cls.file.symbol_of(binding), cls.file.declared_by(binding)
        if symbol is None or symbol.definition is None or binding.origin >= 0:
            return
        self._decorated(symbol, row, model)
        line = symbol.definition.line
        if type(binding.value) is e.Call and row.decorators:
            self._annotation(symbol, binding.value, row, model)
        if scope is None and row.mirrors is not None:
            self._mirror(Place(cls.owner, line), name, binding.value, row, model)
        elif scope and scope.kind is ScopeKind.FUNCTION:
            for field in names_within(name, row.methods):
                self._paths.add(Place(symbol, line), model, [field], Access.NONE)
            self._derived(Place(symbol, line), scope, row, model)

    def _derived(self, place: Place, method: Scope, row: Declaration, model: Model) -> None:
        if row.derived and method.flags & Flag.ABSTRACT and method.symbol:
            decorators = self._decorators(row).all(self._names.decorators(method.symbol))
            if not any(each.parser for each in decorators):
                for path in row.derived(method.name):
                    self._paths.add_parsed(place, model, path)

    def _mirror(
        self, place: Place, name: str, value: e.Expression | None, row: Declaration, model: Model
    ) -> None:
        fields = Fields(row.mirrors or Access.NONE, strings=True)
        sources = arguments_at(value, row.sources) if type(value) is e.Call else []
        for source in sources:
            self._values.read(place, place.user.file, source, fields, model)
        if not sources and name not in row.attributes and name not in row.model:
            self._paths.add_text(place, model, name, fields.access)

    def _decorated(self, symbol: Symbol, row: Declaration, model: Model) -> None:
        for decorator in symbol.decorators if row.decorators else ():
            self._annotation(symbol, written_call(decorator), row, model)

    def _annotation(self, symbol: Symbol, call: e.Call, row: Declaration, model: Model) -> None:
        """Read a symbol's decorator, or the call that declares it."""
        names, place = self._names.of(symbol.file, e.head_of(call)), Place(symbol, call.line)
        if fields := self._decorators(row).first(names):
            self._values.read_call(place, symbol.file, call, fields, model)
        if fields := self._on_relations(row).first(names):
            for other in self._models.related(model, symbol.name):
                self._values.read_call(place, symbol.file, call, fields, other)

    def _lists(self, cls: Scope, row: Declaration, model: Model) -> None:
        for name, bindings in cls.names.items():
            values = (each.value for each in bindings if each.value and each.origin < 0)
            for strings in (found for value in values for found in _lists_in(value)):
                named = [each for each in strings if self._models.fields(model, each.text)]
                if name not in row.attributes and len(named) > max(1, len(strings) * _MOST):
                    for each in named:
                        self._paths.add(
                            Place(cls.owner, each.line), model, [each.text], Access.NONE
                        )


def _lists_in(value: e.Expression) -> Iterator[list[e.Literal]]:
    """The strings of each list that a value is or holds."""
    if type(value) not in (e.Row, e.Collection, e.Either):
        return
    parts = e.parts_of(value)
    is_table = type(value) is e.Collection and len(parts) == 2
    for part in parts[1:] if is_table else parts:
        yield from _lists_in(part)
    yield [each for each in parts if type(each) is e.Literal and is_string(each)]
