"""Finds the templates that handlers name in their results, as Spring's controllers do."""

from __future__ import annotations

from collections.abc import Iterable

from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.resolve import Function, Instance, Scope
from codehop_ingest.templates.contexts import ContextReader, Contexts
from codehop_ingest.templates.links import RouteIndex
from codehop_ingest.templates.renders import Renders
from codehop_ingest.templates.values import Slot

_NAME = (0, "value", "name")


class Controllers:
    def __init__(self, contexts: Contexts, renders: Renders, routes: RouteIndex) -> None:
        self._contexts, self._host = contexts, contexts.host
        self._renders, self._routes, self._spec = renders, routes, contexts.host.spec.controllers
        self._attribute = NameTable.of(self._spec.attribute)

    def add(self) -> None:
        context, spec = self._host.context, self._spec
        advisers, returns_body = self._classes(spec.advice), NameTable.of(*spec.unless)
        for cls in self._classes(spec.classes):
            if not returns_body.first(context.decorators(cls.owner)):
                shared = self._attributes([cls, *advisers])
                for method in (each for each in self._methods(cls) if each.owner.decorators):
                    if not returns_body.first(context.decorators(method.owner)):
                        self._add_handler(method, shared)

    def _classes(self, marks: Iterable[str]) -> list[Scope]:
        scopes = (it.scope for it in self._host.context.symbols_decorated(NameTable.of(*marks)))
        return [each for each in scopes if each and each.kind is ScopeKind.CLASS]

    def _methods(self, cls: Scope) -> list[Scope]:
        resolver = self._host.resolver
        own = [each for each in resolver.mro(cls) if not each.file.is_stub]
        return [method for each in own for _, method in resolver.methods(each) if method.symbol]

    def _attributes(self, classes: list[Scope]) -> Slot:
        """What the methods that run before every handler put into its context."""
        host, reader = self._host, ContextReader(self._contexts, {})
        for method in (each for cls in classes for each in self._methods(cls)):
            for decorator in method.owner.decorators:
                place = Place(method.file, decorator)
                if host.entry_for(self._attribute, place):
                    result = host.results((Function(method),))
                    reader.put_by_class(result)
                    for name in host.texts(arguments(*place, _NAME)):
                        reader.slot.put(name, result)
                    self._add_changes(reader, method, set())
        return reader.slot

    def _add_handler(self, handler: Scope, shared: Slot) -> None:
        host, owner, result = self._host, handler.owner, self._host.resolver.body_of(handler)
        roles = host.builder.roles(owner.id)
        if result is None or not {"endpoint", "error_handler"}.intersection(roles):
            return
        reader = ContextReader(self._contexts, {})
        reader.slot.add([shared])
        self._add_parameters(reader, handler)
        self._add_changes(reader, handler, set())
        line = owner.definition.line if owner.definition else 0
        for name in host.texts([Place(handler.file, result)]):
            if name.startswith(self._spec.redirects):
                for route in self._routes.at_path(name.partition(":")[2], handler.file.facts):
                    host.builder.add_edge("REFERENCES", owner.id, route, line)
            else:
                self._renders.send(name.partition("::")[0].strip(), owner, line)
        for template in self._renders.sent_by[owner]:
            template.context.add([reader.slot])

    def _add_parameters(self, reader: ContextReader, handler: Scope) -> None:
        """An annotation on a parameter is a call in its function, which names one of them."""
        host, file = self._host, handler.file
        given = [atom for each in host.resolver.parameter_types(Function(handler)) for atom in each]
        own = [each for each in given if type(each) is Instance and not each.cls.file.is_stub]
        reader.put_by_class(own)
        statements = file.facts.statements
        calls = [
            Place(file, it.expression) for it in statements if file.scopes[it.scope] is handler
        ]
        marks = [each for each in calls if host.entry_for(self._attribute, each)]
        for mark, atom in zip(marks, own, strict=False) if len(marks) == len(own) else ():
            for name in host.texts(arguments(*mark, _NAME)):
                reader.slot.put(name, [atom])

    def _add_changes(self, reader: ContextReader, function: Scope, seen: set[Scope]) -> None:
        """What a function sets on any variable, and so do the helpers that it calls."""
        owner = function.owner
        seen.add(function)
        reader.add_changes_in(owner, None)
        for call in self._host.resolver.calls_of(owner):
            for helper in self._host.origins.functions(Place(function.file, call)):
                if helper.file is function.file and helper not in seen:
                    self._add_changes(reader, helper, seen)
