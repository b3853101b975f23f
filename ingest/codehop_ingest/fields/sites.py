"""Finds the calls that query or change a model, and the members that are named after its fields."""

from __future__ import annotations

from collections.abc import Iterable

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, Store
from codehop_ingest.fields.arguments import arguments_at
from codehop_ingest.fields.calls import CallMatcher
from codehop_ingest.fields.classes import ClassReader
from codehop_ingest.fields.models import Model, Models, names_within
from codehop_ingest.fields.paths import Paths, Place
from codehop_ingest.fields.spec import Fields, Operation
from codehop_ingest.fields.values import ValueReader
from codehop_ingest.resolve import (
    Access,
    File,
    Instance,
    ResolvedEdge,
    Site,
    SiteKind,
    local_values,
    outermost_function,
)

_KEYS = Fields(Access.NONE, strings=True)


class SiteReader:
    def __init__(
        self,
        models: Models,
        paths: Paths,
        values: ValueReader,
        classes: ClassReader,
        calls: CallMatcher,
    ) -> None:
        self._calls = calls
        self._models, self._paths, self._values, self._classes = models, paths, values, classes
        self._resolver, orms = models.resolver, models.orms
        self._derives = any(row.derived for orm in orms for row in orm.declarations)
        self._metamodels = [orm for orm in orms if orm.metamodel]
        self._accessor_ends = tuple({p.partition("{}")[2] for orm in orms for p in orm.accessors})
        self._tables = {name for orm in orms for row in orm.declarations for name in row.tables}

    def read(self, file: File, sites: Iterable[Site]) -> None:
        ends, telling = self._accessor_ends, self._calls.telling_names(file)
        calling, writing = SiteKind.CALL, SiteKind.WRITE
        for site in sites:
            subject = site.subject
            if site.kind is calling:
                if telling is None or self._may_match(site, telling):
                    self._call(site, subject)
            elif type(subject) is e.Member:
                if subject.name.endswith(ends):
                    self._accessor(site, subject.base, subject.name, Access.READ)
                if self._metamodels and type(subject.base) is e.Name:
                    self._metamodel(site, subject.base.name, subject.name)
            elif site.kind is writing:
                self._store(site, subject)
            elif type(subject) is e.Apply:
                self._key(site, subject.base, subject.arguments)

    def _may_match(self, site: Site, telling: set[str]) -> bool:
        """A quick test that most calls fail."""
        call = site.subject
        callee = call.callee
        if type(callee) is e.Member:
            name = callee.name
            is_table = getattr(callee.base, "name", "") in self._tables
            if is_table or self._derives or name.endswith(self._accessor_ends):
                return True
        else:
            name = e.last_name(callee)
        if name in telling or call.labels:
            return True
        first = site.outcomes[0] if call.arguments and site.outcomes else None
        made = first.target.definition if type(first) is ResolvedEdge else None
        return made is not None and made.label == "Class"

    def _call(self, site: Site, call: e.Call) -> None:
        file, callee = site.owner.file, call.callee
        while type(callee) is e.Apply:
            callee = callee.base
        is_own = bool(site.outcomes) and type(site.outcomes[0]) is ResolvedEdge
        for row, model in self._calls.matches(file, call, is_own):
            if not row.reaches_back:
                self._operate(site, row, model)
            elif type(callee) is e.Member and not self._models.queried(file, callee.base):
                self._operate(site, row, model)
                self._earlier_calls(site, callee.base, model)
        if type(callee) is e.Member:
            if callee.name.endswith(self._accessor_ends):
                self._accessor(site, callee.base, callee.name, Access.READ)
            self._key(site, callee.base, call.arguments)
            for target in self._resolver.call_targets(file, call) if self._derives else ():
                for function in target.functions:
                    self._classes.read_call_of(Place(site.owner, call.line), function.scope)

    def _earlier_calls(self, site: Site, query: e.Expression, model: Model) -> None:
        """Read the calls that made a query, through variables and the helpers that take one."""
        file, pending, seen = site.owner.file, [query], set()
        while pending:
            if id(each := pending.pop()) in seen or not self._models.is_query(file, each):
                continue
            seen.add(id(each))
            if type(each) is e.Name:
                pending += local_values(file, each)
            elif type(each) is e.Call:
                pending += each.arguments
                if type(each.callee) is e.Member and self._models.is_query(file, each.callee.base):
                    pending.append(each.callee.base)
                    if row := model.orm.methods.get(each.callee.name):
                        self._operate(Site(site.kind, site.owner, each), row, model)

    def _operate(self, site: Site, row: Operation, model: Model) -> None:
        file, call = site.owner.file, site.subject
        if row.alias is not None:
            self._alias(site, row.alias, model)
        place = Place(site.owner, call.line)
        self._paths.add_model(place, model, row.access)
        if row.fields:
            self._values.read_call(place, file, call, row.fields, model)
        # The edges of a class must not rest on what a function says.
        if row.configures and outermost_function(site.owner) is None:
            for cls in self._models.configured(file, call, row):
                self._classes.read_for(cls, model)

    def _alias(self, site: Site, position: int, model: Model) -> None:
        user, call = site.owner, site.subject
        for alias in (each for each in arguments_at(call, (position,)) if type(each) is e.Literal):
            targets: list[Model | str] = [model]
            for given in arguments_at(call, (position - 1,)):
                named = self._models.of_argument(user.file, given, model.orm)
                targets = [given.text] if type(given) is e.Literal else [*named]
            for target in targets:
                self._paths.add_alias(user, alias.text, target)

    def _metamodel(self, site: Site, generated: str, field: str) -> None:
        """`Order_.total`, where the class `Order_` is generated."""
        file, place = site.owner.file, Place(site.owner, site.subject.line)
        for orm in (each for each in self._metamodels if generated.endswith(each.metamodel)):
            name = generated.removesuffix(orm.metamodel)
            for model in self._models.named(file, name, Model(orm, file.scopes[0])):
                self._paths.add(place, model, [field], Access.READ)

    def _store(self, site: Site, store: Store) -> None:
        if type(store.key) is e.Literal and store.key.text.endswith(self._accessor_ends):
            self._accessor(site, store.target, store.key.text, Access.WRITE)

    def _accessor(self, site: Site, base: e.Expression, name: str, access: Access) -> None:
        for model in self._models.of_receiver(site.owner.file, base):
            for field in names_within(name, model.orm.accessors):
                if not self._models.declared(model.cls, name):
                    self._paths.add(Place(site.owner, site.subject.line), model, [field], access)

    def _key(self, site: Site, table: e.Expression, arguments: tuple[e.Expression, ...]) -> None:
        """`form.cleaned_data["name"]`, or the same through a method such as `get`. In the form's
        own methods, a variable of that name is the table too."""
        if not isinstance(table, e.Member | e.Name) or table.name not in self._tables:
            return
        file, place = site.owner.file, Place(site.owner, site.subject.line)
        if isinstance(table, e.Member):
            holders = self._resolver.concrete(self._resolver.type_of(file, table.base))
            classes = [each.cls for each in holders if type(each) is Instance]
        else:
            around = file.scopes[table.scope].parent if table.scope >= 0 else None
            classes = [around] if around and around.kind is ScopeKind.CLASS else []
        for row, model in (each for cls in classes for each in self._models.subjects(cls)):
            if table.name in row.tables and arguments:
                self._values.read(place, file, arguments[0], _KEYS, model)
