"""Finds what a project makes available to all its templates: tags, filters and globals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.resolve import File, Function, Module, Scope, Site, SiteKind, Symbol
from codehop_ingest.templates.contexts import ContextReader, Contexts
from codehop_ingest.templates.host import REGISTERS, Host
from codehop_ingest.templates.renders import Renders
from codehop_ingest.templates.spec import Registration
from codehop_ingest.templates.values import Slot, Template, Things


class Forward(NamedTuple):
    """An argument of a tag, which the template that the tag renders gets under a name."""

    position: int
    keyword: str
    template: Template
    name: str


class Helper(NamedTuple):
    values: Things
    runs: tuple[Symbol, ...] = ()
    """What runs for it, apart from the functions among its values."""
    is_global: bool = False
    library: File | None = None
    """What a template has to load first."""
    forwards: tuple[Forward, ...] = ()


def registrations_among(
    host: Host, sites: Iterable[Site]
) -> Iterator[tuple[Site, e.Call, Registration]]:
    table = NameTable(host.spec.registrations.items())
    for site in sites:
        call = site.subject.callee if type(site.subject.callee) is e.Call else site.subject
        if registration := host.entry_for(table, Place(site.owner.file, call)):
            yield site, call, registration


class Helpers:
    def __init__(self, contexts: Contexts, renders: Renders) -> None:
        self._contexts, self._host, self._renders = contexts, contexts.host, renders
        self._handlers = Handlers(self._host.context, ())
        self._preloaded: set[File] = set()
        self.by_name: dict[str, list[Helper]] = defaultdict(list)

    def find(self) -> dict[str, list[Helper]]:
        host, spec = self._host, self._host.spec
        for file in host.context.files_binding(spec.setting):
            self._read_setting(file)
        for each in registrations_among(host, host.indexed(REGISTERS)):
            self._register(*each)
        for file in host.context.files_changing(spec.tables):
            self._read_tables(file)
        self._read_shared()
        return self.by_name

    def _register(self, site: Site, call: e.Call, registration: Registration) -> None:
        host, file = self._host, site.owner.file
        if registration.is_table:
            tables = arguments(file, call, registration.value) or [Place(file, call)]
            self._add_table(self._contexts.of(tables, {}), registration)
            return
        given = arguments(file, site.subject, (0,) if site.subject is not call else ())
        given += arguments(file, call, registration.value)
        values = [atom for each in given for atom in host.type_of(each)]
        functions = [each.scope for each in values if type(each) is Function]
        if site.kind is SiteKind.DECORATE and site.owner.scope:
            functions = [site.owner.scope]
        names = [
            each
            for each in host.texts(arguments(file, call, registration.name))
            if each.isidentifier()
        ]
        library = file if registration.is_loaded and file not in self._preloaded else None
        for function in functions:
            if registration.provides:
                self._add_provider(function)
                continue
            helper = self._helper((Function(function),), registration.is_global)
            rendered = host.texts(arguments(file, call, registration.renders))
            forwards = tuple(it for name in rendered for it in self._render(function, name))
            for name in names or [function.name]:
                self.by_name[name].append(helper._replace(library=library, forwards=forwards))

    def _render(self, tag: Scope, template_name: str) -> Iterator[Forward]:
        """Give a template what a tag returns, and find which of its arguments that includes."""
        origins, reader = self._host.origins, self._returned(tag)
        line = tag.owner.definition.line if tag.owner.definition else 0
        parameters = [tag.file.facts.bindings[each.binding].name for each in tag.facts.parameters]
        # A tag that takes the whole context does so before its arguments.
        skipped = parameters[:1] == ["context"]
        for template in self._renders.send(template_name, tag.owner, line):
            template.context.add([reader.slot])
            for name, value in reader.given:
                for hole in filter(None, map(origins.hole_at, origins.of(value))):
                    if hole.function is tag and not hole.selectors:
                        at = hole.position
                        yield Forward(at - skipped, parameters[at], template, name)

    def _helper(self, values: Things, is_global: bool) -> Helper:
        """A lambda is no node, so a template leads to the code around it, and to what it uses."""
        lambdas = [it.scope for it in values if type(it) is Function and not it.scope.symbol]
        used = [edge.target for each in lambdas for edge in self._handlers.used_by(each)]
        return Helper(
            values, tuple(dict.fromkeys([*(each.owner for each in lambdas), *used])), is_global
        )

    def _returned(self, function: Scope) -> ContextReader:
        reader = ContextReader(self._contexts, {})
        for result in self._host.origins.results_of([function]):
            reader.add(result)
        return reader

    def _add_provider(self, function: Scope) -> None:
        for name, slot in self._returned(function).slot.fields.items():
            self.by_name[name].append(Helper(slot.values, (function.owner,), is_global=True))

    def _add_table(self, table: Slot, registration: Registration) -> None:
        for name, slot in table.fields.items():
            self.by_name[name].append(self._helper(slot.values, registration.is_global))

    def _read_setting(self, file: File) -> None:
        host = self._host
        for binding in file.scopes[0].names.get(host.spec.setting, ()):
            for each in e.walk(binding.value or e.NULL):
                if type(each) is e.Literal and is_string(each) and "." in each.text:
                    self._add_named(file, each.text)

    def _add_named(self, settings: File, dotted: str) -> None:
        context, (module, _, name) = self._host.context, dotted.rpartition(".")
        for atom in context.resolver.values_of(context.named(settings.facts.path, module, [name])):
            if type(atom) is Module:
                self._preloaded.update(context.program.files_of(atom.location))
            elif type(atom) is Function and not atom.scope.file.is_stub:
                self._add_provider(atom.scope)

    def _read_tables(self, file: File) -> None:
        """What is put into an engine's own tables, as by `env.filters["money"] = money`."""
        tables = self._host.spec.tables
        for statement in file.facts.statements:
            change = statement.expression
            holder = change.callee if type(change) is e.Call else change
            table = getattr(holder, "base", None)
            if type(table) is not e.Member or table.name not in tables:
                continue
            reader = ContextReader(self._contexts, {})
            if type(change) is e.Call:
                reader.add_call(Place(file, change), change)
            elif type(change) is e.Element and len(change.arguments) == 2:
                reader.put_all(Place(file, change), [(change.arguments[0], change.arguments[1])])
            self._add_table(reader.slot, tables[table.name])

    def _read_shared(self) -> None:
        host, objects = self._host, defaultdict[str, Slot](Slot)
        table = NameTable(host.spec.shared.items())
        for file in host.context.files_changing(table.by_last_name):
            for store in file.facts.stores if not file.facts.is_test else ():
                is_named = e.last_name(store.target) in table.by_last_name
                if is_named and type(store.key) is e.Literal:
                    for name in table.all(host.context.names.of(file, store.target)):
                        objects[name].put(store.key.text, host.type_of(Place(file, store.value)))
        for name, slot in objects.items():
            self.by_name[name].append(Helper(slot.values, is_global=True))
