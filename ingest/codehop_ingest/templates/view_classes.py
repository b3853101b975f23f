"""Finds the templates and contexts that classes declare, as Django's generic views do."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from posixpath import splitext

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Class, File, Instance, Scope, Values, bindings_in
from codehop_ingest.templates.contexts import Contexts
from codehop_ingest.templates.renders import Renders
from codehop_ingest.templates.spec import ModelView, Templating
from codehop_ingest.templates.values import Items, Slot
from codehop_queries.model.interface import UNKNOWN_PART


def write_view_classes(builder: GraphBuilder, file: File, spec: Templating) -> None:
    naming = _naming(file, re.compile(spec.views.template)) if spec.views.context else ()
    builder.write(f"naming templates {file.program.name}", [(cls.key, own) for cls, own in naming])


def _naming(file: File, pattern: re.Pattern[str]) -> Iterator[tuple[Scope, list[str]]]:
    """Each class that has members which name a template, with those."""
    for cls in file.scopes_of(ScopeKind.CLASS):
        if cls.symbol and (own := list(filter(pattern.fullmatch, cls.names))):
            yield cls, own


def _position(cls: Scope) -> tuple[str, int]:
    return cls.file.facts.path, cls.file.scopes.index(cls)


class ViewClasses:
    def __init__(self, contexts: Contexts, renders: Renders) -> None:
        self._contexts, self._host, self._renders = contexts, contexts.host, renders
        self._spec = self._host.spec.views
        self._bases = NameTable(self._spec.bases.items())

    def add(self) -> None:
        host = self._host
        key = f"naming templates {host.context.program.name}"
        rows = host.builder.items(key, list[tuple[str, list[str]]])
        naming = {host.resolver.scope_of(cls): own for cls, own in rows}
        classes = [
            it for cls in naming for it in (cls, *host.resolver.subclasses(cls)) if it.symbol
        ]
        classes += host.context.classes_deriving(self._bases)
        for cls in sorted(set(classes), key=_position) if self._spec.context else ():
            members = {name for each in host.resolver.mro(cls) for name in naming.get(each, ())}
            members.discard(self._spec.ending)
            view = self._bases.first(host.context.names.ancestry(cls)[1:])
            if members or view:
                self._add_class(cls, sorted(members), view or ModelView())

    def _add_class(self, cls: Scope, members: list[str], view: ModelView) -> None:
        """The edge is at the class's own line, since all who have an instance may render."""
        names = [
            each for each in self._host.texts(self._held(cls, members)) if each != UNKNOWN_PART
        ]
        models = self._models(cls) if view.one or view.many else ()
        line = cls.owner.definition.line if cls.owner.definition else 0
        names = names or self._default_names(cls, view, models)
        found = [each for name in names for each in self._renders.send(name, cls.owner, line)]
        context = self._context(cls, view, models) if found else Slot()
        for template in found:
            template.context.add([context])

    def _default_names(
        self, cls: Scope, view: ModelView, models: tuple[Instance, ...]
    ) -> list[str]:
        if not view.template or not (view.one or view.many):
            return [view.template] if view.template else []
        start, _, ending = view.template.rpartition("}")
        endings = self._host.texts(self._held(cls, [self._spec.ending]))
        endings = [each + splitext(ending)[1] for each in endings] or [ending]
        return [_spelled(start + "}", model) + each for model in models for each in endings]

    def _context(self, cls: Scope, view: ModelView, models: tuple[Instance, ...]) -> Slot:
        host, spec = self._host, self._spec
        slot = Slot()
        slot.add([self._contexts.of(self._held(cls, spec.context), {})])
        slot.put(spec.itself, [Instance(cls)])
        for member, name in spec.instances.items():
            slot.put(name, self._instances(host.class_member(cls, member)))
        further = host.texts(self._held(cls, [spec.model_name]))
        for model in models:
            for name in (*view.one, *(() if view.many else further)):
                slot.put(_spelled(name, model), [model])
            for name in (*view.many, *further) if view.many else ():
                slot.put(_spelled(name, model), [Items((model,))])
        return slot

    def _held(self, cls: Scope, members: Iterable[str]) -> list[Place]:
        """The values of some attributes, and what methods of those names return."""
        places = []
        for name in members:
            for slot in bindings_in(self._host.resolver.declared_member(Instance(cls), name)):
                value = (
                    self._host.resolver.body_of(slot.declared)
                    if slot.declared
                    else slot.binding.value
                )
                if value is not None and value != e.NULL and not self._is_library(slot.home.file):
                    places.append(Place(slot.home.file, value))
        return places

    def _is_library(self, file: File) -> bool:
        """The rows say what a framework's own classes do, also where it is the indexed project."""
        context = self._host.context
        return file.is_stub or any(context.is_part_of(file, each) for each in context.frameworks)

    def _models(self, cls: Scope) -> tuple[Instance, ...]:
        for member in self._spec.model:
            values = self._host.class_member(cls, member)
            items = [it for each in values for it in self._host.elements(each)]
            if models := self._instances(tuple(items)) or self._instances(values):
                return models
        return ()

    def _instances(self, values: Values) -> tuple[Instance, ...]:
        classes = [each.cls for each in values if isinstance(each, Class | Instance)]
        return tuple(Instance(each) for each in dict.fromkeys(classes) if not each.file.is_stub)


def _spelled(name: str, model: Instance) -> str:
    """A model's application is the package that holds its module, or its package `models`."""
    *folders, _ = model.cls.file.facts.path.split("/")
    app = next((each for each in reversed(folders) if each != "models"), "")
    return name.replace("{model}", model.cls.name.lower()).replace("{app}", app)
