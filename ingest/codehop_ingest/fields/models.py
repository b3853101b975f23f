"""Finds the model that an expression is about, and the fields that a name means on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.fields.arguments import arguments_at, written_call
from codehop_ingest.fields.rows import plurals
from codehop_ingest.fields.spec import Declaration, Operation, Orm, Tag
from codehop_ingest.fields.tables import TableNames
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    Class,
    File,
    Found,
    Instance,
    Module,
    ResolvedBinding,
    Scope,
    Symbol,
    Values,
    bindings_in,
    local_values,
    outermost_function,
)

_DEEPEST = 3
"""How many containers may lie around a model, as in `Promise<Order[]>`."""


class Model(NamedTuple):
    orm: Orm
    cls: Scope
    """The top of a file, for a text that has to name its own models."""


@cache
class _Rows:
    """What some libraries declare, by name."""

    def __init__(self, orms: tuple[Orm, ...]) -> None:
        self.bases = NameTable((name, orm) for orm in orms for name in orm.models)
        self.queries = NameTable((name, orm) for orm in orms for name in orm.queries)
        self.relations = NameTable(row for orm in orms for row in orm.relations.items())
        self.functions = NameTable(
            (name, (orm, row)) for orm in orms for name, row in orm.functions.items()
        )
        self.declarations = NameTable(
            (base, (orm, row)) for orm in orms for row in orm.declarations for base in row.bases
        )
        rows = (each for orm in orms for each in orm.functions.items())
        self.naming_models = {
            name.rpartition(".")[2] for name, row in rows if row.names_model or row.table
        }
        self.given = {name for orm in orms for row in orm.declarations for name in row.queries}
        self.chained = {name for orm in orms for name in orm.methods}


class Models:
    def __init__(self, builder: GraphBuilder, names: DottedNames, orms: Sequence[Orm]) -> None:
        self._builder, self.resolver, self.names, self.orms = builder, builder.resolver, names, orms
        self._rows = _Rows(tuple(orms))
        self.functions = self._rows.functions
        self.subjects = cache(self._subjects)
        self._registered = cache(self._registered_in)
        self._queried: dict[int, list[Model]] = {}
        self.of_class = cache(self._of_class)
        self.declared = cache(self._declared)
        self._of_query = cache(self._models_of_query)
        self.fields = cache(self._fields)
        self.tags = cache(self._tags)
        self.related = cache(self._related)
        self.only_relation = cache(self._only_relation)
        self._query_orms = cache(lambda cls: [*self._rows.queries.all(names.ancestry(cls))])
        self._is_query_class = cache(
            lambda cls: any(self._rows.queries.all(names.ancestry(cls)[:1]))
        )
        self._managed = cache(self._managed_in)
        self._tables = TableNames(builder, names)
        self._columns = cache(self._tables.columns)

    def of_receiver(self, file: File, receiver: e.Expression) -> list[Model]:
        """The models that a value is the class or an instance of."""
        values = self.resolver.concrete(self.resolver.type_of(file, receiver))
        modules = [each for each in values if type(each) is Module]
        values += tuple(it for each in modules for it in self.resolver.default_export(each))
        return [model for cls in _classes(values) for model in self.of_class(cls)]

    def extended_by(self, cls: Scope) -> list[Model]:
        """The nearest of a class and its ancestors that a library has marked as a model."""
        found = (model for each in self.resolver.mro(cls) for model in self.of_class(each))
        return [model for model in found if model.orm.models][:1]

    def of_argument(self, file: File, value: e.Expression, orm: Orm) -> list[Model]:
        """The models of a class, an instance, a query or a list of these."""
        classes = self.classes_in(self.resolver.type_of(file, value))
        found = [model for cls in classes for model in self.of_class(cls) if model.orm is orm]
        found = found or self.queried(file, value)
        if not found and type(value) is e.Member and orm.has_columns:
            found = self.of_receiver(file, value.base)
        return [model for model in found if model.orm is orm]

    def operations(self, file: File, call: e.Call) -> Iterator[tuple[Operation, Model]]:
        """The rows of `Orm.functions` that a call is of, each with a model that it is given."""
        is_constant = all(type(each) is e.Literal for each in call.arguments)
        if is_constant and e.last_name(call) not in self._rows.naming_models:
            return
        for orm, row in dict.fromkeys(self.functions.all(self.names.of(file, call.callee))):
            if row.names_model:
                yield row, Model(orm, file.scopes[0])
            for name in arguments_at(call, row.table):
                tables = name.text.split()[:1] if type(name) is e.Literal else []
                yield from ((row, each) for it in tables for each in self.of_table(file, it, orm))
            for value in arguments_at(call, row.model):
                yield from ((row, model) for model in self.of_argument(file, value, orm))

    def queried(self, file: File, query: e.Expression) -> list[Model]:
        """The models that a value is a query for."""
        if (known := self._queried.get(id(query))) is None:
            self._queried[id(query)] = []  # A loop may build a query from itself.
            known = self._queried[id(query)] = [*dict.fromkeys(self._by_type(file, query))]
        return known

    def classes_in(self, values: Values, depth: int = _DEEPEST) -> list[Scope]:
        """The project's classes among some values, or inside the queries and containers there."""
        found: list[Scope] = []
        for atom in self.resolver.concrete(values):
            if type(atom) is Instance or type(atom) is Class:
                is_library = atom.cls.file.is_stub and not self.of_class(atom.cls)
                if not (is_library or self._query_orms(atom.cls)):
                    found.append(atom.cls)
                elif depth:
                    found += self.classes_in(self.first_argument(atom), depth - 1)
        return found

    def first_argument(self, atom: Instance | Class) -> Values:
        """The first type argument that a value gives the nearest of its library's classes. Those
        in `Orm.queries` come first."""
        stubs = [each for each in self.resolver.mro(atom.cls) if each.file.is_stub]
        for ancestor in sorted(stubs, key=lambda each: not self._is_query_class(each)):
            if given := self.resolver.arguments_as(atom, ancestor):
                return given[0]
        return ()

    def _of_class(self, cls: Scope) -> list[Model]:
        """A library may have models of its own, such as its users."""
        names = self.names.ancestry(cls) + (self.names.decorators(cls.symbol) if cls.symbol else [])
        general = (orm for orm in self.orms if not (orm.models or cls.file.is_stub))
        orms = [*self._rows.bases.all(names), *general]
        return [Model(orm, cls) for orm in dict.fromkeys(orms)]

    def declarations(self, cls: Scope) -> list[tuple[Orm, Declaration]]:
        """The kinds that one of the project's classes is of."""
        if cls.symbol is None or cls.file.is_stub:
            return []
        names = self.names.ancestry(cls) + self.names.decorators(cls.symbol)
        general = [(orm, row) for orm in self.orms for row in orm.declarations if not row.bases]
        return list(dict.fromkeys([*self._rows.declarations.all(names), *general]))

    def _subjects(self, cls: Scope) -> list[tuple[Declaration, Model]]:
        """Each kind that a class is of, with the model that it is about."""
        return [
            (row, model)
            for orm, row in self.declarations(cls)
            for model in dict.fromkeys(self._stated(cls, orm, row) or self._implied(cls, orm))
        ]

    def _stated(self, cls: Scope, orm: Orm, row: Declaration) -> list[Model]:
        attributes = (each for path in row.model for each in self.attribute(cls, path))
        given = [(each.home.file, each.binding.value) for each in attributes]
        registrars = NameTable.of(*row.registrars)
        for decorator in cls.owner.decorators:
            if registrars.first(self.names.of(cls.file, e.head_of(decorator))):
                given += [(cls.file, each) for each in written_call(decorator).arguments]
        models = [m for file, value in given if value for m in self.of_argument(file, value, orm)]
        return models or [m for m in self._registered(cls.file).get(cls, ()) if m.orm is orm]

    def _registered_in(self, file: File) -> dict[Scope, list[Model]]:
        """The classes that the calls at the top of a file register, each with its models."""
        self.resolver.depend_on_code_of(file.symbol)
        registered: dict[Scope, list[Model]] = {}
        for statement in (each for each in file.facts.statements if not each.scope):
            call = statement.expression
            if type(call) is e.Call and e.last_name(call) in self.functions.by_last_name:
                for row, model in self.operations(file, call):
                    for cls in self.configured(file, call, row):
                        registered.setdefault(cls, []).append(model)
        return registered

    def configured(self, file: File, call: e.Call, row: Operation) -> Iterator[Scope]:
        for value in arguments_at(call, row.configures):
            yield from self.classes_in(self.resolver.type_of(file, value), 0)

    def _implied(self, cls: Scope, orm: Orm) -> list[Model]:
        classes = self.classes_in(self.first_argument(Instance(cls)))
        own = (model for each in (cls, *classes) for model in self.of_class(each))
        models = [model for model in own if model.orm is orm and (orm.models or not classes)]
        return models[:1] or [Model(orm, each) for each in classes]

    def attribute(self, cls: Scope, path: str) -> Iterator[ResolvedBinding]:
        """A class's own or inherited attribute, or that of a class inside it."""
        name, _, rest = path.partition(".")
        found = self.declared(cls, name)
        if not rest:
            yield from found
        for inner in self.resolver.values_of(tuple(found)) if rest else ():
            if type(inner) is Class:
                yield from self.attribute(inner.cls, rest)

    def _by_type(self, file: File, query: e.Expression) -> list[Model]:
        found, may_be_query = [], False
        values = self.resolver.concrete(self.resolver.type_of(file, query))
        for atom in values:
            if type(atom) is not Instance:
                may_be_query = may_be_query or type(atom) is not Class
            elif self._query_orms(atom.cls):
                may_be_query = True
                found += self._of_query(atom)
        if found or (values and not may_be_query):
            return found
        return self._by_origin(file, query) or self._by_declaration(file, query)

    def _models_of_query(self, query: Instance) -> list[Model]:
        classes = self.classes_in(self.first_argument(query))
        if not classes and query.is_self:
            classes = self._managed(query.cls.file).get(query.cls, [])
        return [Model(orm, cls) for orm in self._query_orms(query.cls) for cls in classes]

    def _by_declaration(self, file: File, query: e.Expression) -> list[Model]:
        """A query that the class around it is given for its model, as `self.get_queryset()`."""
        name, head = e.last_name(query), e.head_of(query)
        if name not in self._rows.given:
            return []
        if type(head) is e.Member:
            classes = _classes(self.resolver.type_of(file, head.base))
        else:
            found = bindings_in(self.resolver.lookup(file, head)) if type(head) is e.Name else []
            classes = [b.home.parent for b in found if b.home.parent and not b.binding.value]
        subjects = (each for cls in classes for each in self.subjects(cls))
        return [model for row, model in subjects if name in row.queries]

    def _by_origin(self, file: File, query: e.Expression) -> list[Model]:
        """Where types do not tell, a chain of a query's methods is about the model at its start."""
        if type(query) is e.Call and e.last_name(query) in self.functions.by_last_name:
            given = [model for row, model in self.operations(file, query) if row.gives_query]
            if given:
                return given[:1]
        if type(query) is e.Call and type(query.callee) is e.Member:
            name, base = query.callee.name, query.callee.base
            if name not in self._rows.chained and not self.is_query(file, query):
                return []
            starts = (m for m in self.of_receiver(file, base) if name in m.orm.managers)
            before = self.queried(file, base) or list(starts)
            return [each for model in before for each in self._after(query, name, model)]
        if type(query) is e.Member:
            is_query = self.is_query(file, query)
            owners = self.resolver.concrete(self.resolver.type_of(file, query.base))
            classes = [atom.cls for atom in owners if type(atom) is Class]
            models = (model for cls in classes for model in self.of_class(cls) if model.orm.models)
            return [model for model in models if is_query or query.name in model.orm.managers]
        if type(query) is e.Name:
            return [m for value in local_values(file, query) for m in self.queried(file, value)]
        if type(query) is e.Either:
            return [model for option in query.options for model in self.queried(file, option)]
        return []

    def _after(self, call: e.Call, name: str, model: Model) -> list[Model]:
        """The models of what a query's method gives."""
        row = model.orm.methods.get(name)
        if not (row and row.follows_path):
            return [model]
        for field in arguments_at(call, (0,)):
            return self.related(
                model, field.text if type(field) is e.Literal else e.last_name(field)
            )
        return []

    def is_query(self, file: File, value: e.Expression) -> bool:
        return any(map(self._query_orms, _classes(self.resolver.type_of(file, value))))

    def _managed_in(self, file: File) -> dict[Scope, list[Scope]]:
        """For each class of queries, the models at its file's top that are declared with it."""
        self.resolver.depend_on_code_of(file.symbol)
        managed: dict[Scope, list[Scope]] = {}
        for binding in file.facts.bindings:
            home = file.scopes[binding.scope]
            is_field = binding.definition >= 0 and binding.origin < 0 and binding.scope
            is_field = is_field and not outermost_function(home.owner)
            if is_field and binding.value and any(m.orm.models for m in self.of_class(home)):
                for part in e.walk(binding.value):
                    named = self.resolver.type_of(file, part) if type(part) is e.Name else ()
                    for cls in filter(self._query_orms, _classes(named)):
                        managed.setdefault(cls, []).append(home)
        return managed

    def _fields(self, model: Model, name: str, depth: int = _DEEPEST) -> list[ResolvedBinding]:
        """What a step of a path means: a member of that name, or one that it is derived from."""
        orm = model.orm
        if model.cls.kind is not ScopeKind.CLASS:
            return []
        tags = self.tags(model)
        renamed = {field: tag.column.lower() for field, tag in tags.items() if tag.column}
        tagged = [field for field, column in renamed.items() if column == name.lower()]
        spelled = [each for each in orm.spellings(name) if each not in renamed]
        for each in (*tagged, name, *names_within(name, orm.accessors), *spelled):
            if found := self.declared(model.cls, each):
                return found
        for field, tag in tags.items() if depth else ():
            if tag.prefix is not None and name.startswith(tag.prefix):
                held = self.resolver.values_of(tuple(self.declared(model.cls, field)))
                for cls in self.classes_in(held):
                    rest = name.removeprefix(tag.prefix)
                    if found := self._fields(Model(orm, cls), rest, depth - 1):
                        return found
        return []

    def field_of(self, model: Model, column: str) -> str:
        """The step that a name in SQL is: itself, unless a field's column has been given it."""
        if model.orm.tables is None or self.fields(model, column):
            return column
        return self._columns(model.cls, model.orm.tables).get(column.lower(), column)

    def _tags(self, model: Model) -> dict[str, Tag]:
        """By the name of each of a model's fields that has one."""
        if (read := model.orm.tags) is None:
            return {}
        tags = {}
        for cls in reversed(self.resolver.mro(model.cls)):
            for name, bindings in () if cls.file.is_stub else self.resolver.members_of(cls).items():
                if symbol := cls.file.symbol_of(bindings[0]):
                    tags[name] = read(cls.name, symbol.signature)
        return {name: tag for name, tag in tags.items() if tag != Tag()}

    def _declared(self, cls: Scope, name: str) -> list[ResolvedBinding]:
        """A member that the body of one of the project's classes declares."""
        mro, extensions = self.resolver.mro(cls), self.resolver.extensions
        if not any(name in each.names or extensions(each) for each in mro):
            return []
        # A subclass's rows also have the private fields of its bases, which it does not inherit.
        members = (self.resolver.declared_member(Instance(c), name) for c in mro)
        found = bindings_in(next(filter(None, members), ()))
        return [each for each in found if not each.home.file.is_stub and each.binding.origin < 0]

    def _related(self, model: Model, name: str) -> list[Model]:
        """The models that a step of a path leads to."""
        fields = self.fields(model, name)
        members: Found = tuple(fields)
        for each in () if fields or not model.orm.models else (name, *model.orm.spellings(name)):
            members += self.resolver.find_member((Instance(model.cls),), each)
        classes = self.classes_in(self.resolver.values_of(members))
        found = [each for cls in classes for each in self.of_class(cls) if each.orm is model.orm]
        return found or [each for field in fields for each in self._targets(model, field)]

    def _only_relation(self, model: Model, target: Model) -> Symbol | None:
        """The field that leads from one model to another, if just one does."""
        named = (each for cls in self.resolver.mro(model.cls) for each in cls.names.items())
        names = {name for name, bindings in named if type(bindings[0].value) is e.Call}
        fields = [
            each
            for name in names
            for each in self.declared(model.cls, name)
            if type(each.binding.value) is e.Call and target in self.related(model, name)
        ]
        return fields[0].home.file.symbol_of(fields[0].binding) if len(fields) == 1 else None

    def _targets(self, model: Model, field: ResolvedBinding) -> Iterator[Model]:
        file, value = field.home.file, field.binding.value
        if type(value) is e.Call:
            keys = self._rows.relations.first(self.names.of(file, value.callee)) or ()
            for target in arguments_at(value, keys):
                if type(target) is e.Literal:
                    yield from self.named(file, target.text, model)
                else:
                    yield from self.of_argument(file, target, model.orm)

    def named(self, file: File, name: str, near: Model) -> list[Model]:
        """The model that a string names, as the top of a file sees it."""
        if name in ("", "self", near.cls.name):
            return [near]
        found = self.resolver.values_of(self.resolver.lookup(file, e.Name(name, 0)))
        models = [Model(near.orm, cls) for cls in self.classes_in(found, 0)]
        return models or ([near] if is_table_of(name, near) else [])

    def of_table(self, file: File | None, table: str, orm: Orm) -> list[Model]:
        """The model that has a table: the one in a file, or else the project's only one."""
        classes = self._tables.classes(orm, table)
        classes = [each for each in classes if Model(orm, each) in self.of_class(each)]
        classes = [each for each in classes if each.file is file] or [
            each for each in classes if not each.file.facts.is_test
        ]
        return [Model(orm, classes[0])] if len(classes) == 1 else []


def is_table_of(name: str, model: Model) -> bool:
    """Whether a name is a model's, in any case, in the plural or without `Entity`."""
    own, name = model.cls.name.lower(), name.lower().replace("_", "")
    stem = own.removesuffix("entity")
    return bool(own) and name in (own, stem, *plurals(stem))


def names_within(name: str, patterns: Iterable[str]) -> Iterator[str]:
    """What `{}` stands for in each pattern that a name fits."""
    for pattern in patterns:
        start, _, end = pattern.partition("{}")
        if len(name) > len(start) + len(end) and name.startswith(start) and name.endswith(end):
            yield name[len(start) : len(name) - len(end)]


def _classes(values: Values) -> list[Scope]:
    return [atom.cls for atom in values if type(atom) is Instance or type(atom) is Class]
