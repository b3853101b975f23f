"""Reads the classes that are about a model: forms, serializers, repositories and their like."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, Flag, ScopeKind
from codehop_ingest.fields.models import Model, Models, arguments_at, names_within
from codehop_ingest.fields.paths import Paths, Place
from codehop_ingest.fields.spec import Declaration, Fields
from codehop_ingest.fields.values import ValueReader
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.resolve import Access, Class, Instance, ResolvedBinding, Scope, Symbol


class ClassReader:
    def __init__(self, models: Models, paths: Paths, values: ValueReader) -> None:
        self._models, self._paths, self._values = models, paths, values
        self._resolver, self._names = models.resolver, models.names
        self._rows = NameTable(
            (base, (orm, row))
            for orm in models.orms
            for row in orm.declarations
            for base in row.bases
        )
        self._decorators = cache(lambda row: NameTable(row.decorators.items()))
        self._on_relations = cache(lambda row: NameTable(row.related_decorators.items()))
        self.subjects = cache(self._subjects)

    def read(self, cls: Scope) -> None:
        for row, model in self.subjects(cls):
            self._read(cls, row, model)

    def read_for(self, cls: Scope, model: Model) -> None:
        """Read a class that a call has registered for a model."""
        for orm, row in dict.fromkeys(self._rows.all(self._names.ancestry(cls))):
            if orm is model.orm:
                self._read(cls, row, model)

    def read_call_of(self, place: Place, method: Scope) -> None:
        """A call of a derived query spells its fields too."""
        for row, model in self.subjects(method.parent) if method.parent else ():
            self._derived(place, method, row, model)

    def _subjects(self, cls: Scope) -> list[tuple[Declaration, Model]]:
        """Each kind that a class is of, with the model that it is about."""
        if cls.symbol is None or cls.file.is_stub:
            return []
        names = self._names.ancestry(cls) + self._names.decorators(cls.symbol)
        found = []
        for orm, row in dict.fromkeys(self._rows.all(names)):
            given = [
                (each.home.file, each.binding.value)
                for path in row.model
                for each in self._attribute(cls, path)
            ]
            registrars = NameTable.of(*row.registrars)
            for decorator in cls.symbol.decorators:
                if registrars.first(self._names.of(cls.file, e.head_of(decorator))):
                    given += [(cls.file, each) for each in _written(decorator).arguments]
            models = [
                m for f, value in given if value for m in self._models.of_argument(f, value, orm)
            ]
            if not models:
                classes = self._models.classes_in(self._models.first_argument(Instance(cls)))
                own = (m for each in (cls, *classes) for m in self._models.of_class(each))
                models = [m for m in own if m.orm is orm and (orm.models or not classes)][:1]
                models = models or [Model(orm, each) for each in classes]
            found += [(row, model) for model in dict.fromkeys(models)]
        return found

    def _read(self, cls: Scope, row: Declaration, model: Model) -> None:
        for path, fields in row.attributes.items():
            for each in self._attribute(cls, path):
                home, value = each.home, each.binding.value
                holder = home.file.symbol_of(each.binding)
                if value and holder and holder.definition:
                    # An inner class such as `Meta` has no users of its own.
                    user = home.parent.owner if "." in path and home.parent else home.owner
                    place = Place(user, holder.definition.line)
                    self._values.read(place, home.file, value, fields, model)
        self._decorated(cls.owner, row, model)
        if row.methods or row.derived or row.decorators or row.mirrors is not None:
            for name, bindings in cls.names.items():
                for binding in bindings:
                    self._member(cls, name, binding, row, model)

    def _member(
        self, cls: Scope, name: str, binding: Binding, row: Declaration, model: Model
    ) -> None:
        symbol, scope = cls.file.symbol_of(binding), cls.file.declared_by(binding)
        if symbol is None or symbol.definition is None or binding.origin >= 0:
            return
        self._decorated(symbol, row, model)
        line = symbol.definition.line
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
            names = self._names.of(symbol.file, e.head_of(decorator))
            place, call = Place(symbol, decorator.line), _written(decorator)
            if fields := self._decorators(row).first(names):
                self._values.read_call(place, symbol.file, call, fields, model)
            if fields := self._on_relations(row).first(names):
                for other in self._models.related(model, symbol.name):
                    self._values.read_call(place, symbol.file, call, fields, other)

    def _attribute(self, cls: Scope, path: str) -> Iterator[ResolvedBinding]:
        """A class's own or inherited attribute, or that of a class inside it."""
        name, _, rest = path.partition(".")
        found = self._models.declared(cls, name)
        if not rest:
            yield from found
        for inner in self._resolver.values_of(tuple(found)) if rest else ():
            if type(inner) is Class:
                yield from self._attribute(inner.cls, rest)


def _written(decorator: e.Call) -> e.Call:
    """The call that has the arguments which are written after a decorator's name."""
    return decorator.callee if type(decorator.callee) is e.Call else decorator
