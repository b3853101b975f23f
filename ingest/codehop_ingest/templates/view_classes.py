"""Finds the templates and contexts that classes declare, as Django's generic views do."""

from __future__ import annotations

import re
from collections.abc import Iterable

from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.resolve import Class, Instance, Scope, Values, bindings_in
from codehop_ingest.templates.contexts import Contexts
from codehop_ingest.templates.renders import Renders
from codehop_ingest.templates.spec import ModelView
from codehop_ingest.templates.values import Items, Slot

_ENDING = re.compile(r"(?<=\})_\w+")


class ViewClasses:
    def __init__(self, contexts: Contexts, renders: Renders) -> None:
        self._contexts, self._host, self._renders = contexts, contexts.host, renders
        self._spec = self._host.spec.views
        self._bases = NameTable(self._spec.bases.items())

    def add(self) -> None:
        host, pattern = self._host, re.compile(self._spec.template)
        classes = host.context.classes if self._spec.context else []
        naming = {
            cls: own for cls in classes if (own := list(filter(pattern.fullmatch, cls.names)))
        }
        for cls in classes:
            members = {name for each in host.resolver.mro(cls) for name in naming.get(each, ())}
            members.discard(self._spec.ending)
            view = self._bases.first(host.context.names.ancestry(cls)[1:])
            if members or view:
                self._add_class(cls, sorted(members), view or ModelView())

    def _add_class(self, cls: Scope, members: list[str], view: ModelView) -> None:
        """The edge is at the class's own line, since all who have an instance may render."""
        names = self._host.texts(self._held(cls, members))
        models = self._models(cls) if view.one or view.many else ()
        line = cls.owner.definition.line if cls.owner.definition else 0
        found = [each for name in names for each in self._renders.send(name, cls.owner, line)]
        for model in models if not found and view.template else ():
            default = _spelled(view.template, model)
            for ending in self._host.texts(self._held(cls, [self._spec.ending])):
                default = _spelled(_ENDING.sub("{ending}", view.template), model).replace(
                    "{ending}", ending
                )
            found += self._renders.send(default, cls.owner, line)
        if not found and view.template and not (view.one or view.many):
            found = self._renders.send(view.template, cls.owner, line)
        context = self._context(cls, view, models) if found else Slot()
        for template in found:
            template.context.add([context])

    def _context(self, cls: Scope, view: ModelView, models: tuple[Instance, ...]) -> Slot:
        host, spec = self._host, self._spec
        slot = self._contexts.of(self._held(cls, spec.context), {})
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
                value = slot.declared.facts.result if slot.declared else slot.binding.value
                if value is not None and not slot.home.file.is_stub:
                    places.append(Place(slot.home.file, value))
        return places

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
