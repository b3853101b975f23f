"""Follows an outside name to what it means in the project that provides it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from codehop_queries.model.interface import (
    RECEIVER,
    Export,
    ExportedModule,
    Exports,
    Kind,
    Library,
    Ref,
)

_STEP = re.compile(r"\(\)|\[\]|[^.()\[\]]+")
_DEFAULT_EXPORT = "default"


class Thing(NamedTuple):
    """An offer of some project. A member has the class on which it was found as its `receiver`."""

    project: str
    position: int
    receiver: "Thing | None" = None
    is_inherited: bool = False


class Catalog:
    """The modules that projects offer in one language."""

    def __init__(
        self,
        language: str,
        providers_of: Callable[[str], set[str]],
        exports_of: Callable[[str], Exports],
    ) -> None:
        self._language, self._providers_of, self._exports_of = language, providers_of, exports_of
        self._modules: dict[str, dict[str, list[tuple[str, ExportedModule]]]] = {}
        self._found: dict[tuple[str, str], list[Thing]] = {}

    def library(self, thing: Thing) -> Library:
        return self._exports_of(thing.project).libraries[self._language]

    def export(self, thing: Thing) -> Export:
        return self.library(thing).exports[thing.position]

    def find(self, user: str, name: str) -> list[Thing]:
        """What a name means to the project `user`. Nothing, if several projects fit it equally."""
        if (user, name) not in self._found:
            self._found[user, name] = []  # Re-exports can run in a circle.
            self._found[user, name] = self._find(user, name)
        return self._found[user, name]

    def members(self, holder: Thing, name: str) -> list[Thing]:
        """The nearest members of a name, and any overloads above them."""
        found: list[Thing] = []
        for ancestor in self.lineage(holder):
            receiver = holder if self.export(holder).kind is Kind.CLASS else None
            taken = {self.export(each).parameters for each in found}
            found += [
                each._replace(receiver=receiver, is_inherited=ancestor[:2] != holder[:2])
                for each in self.referred(ancestor, self.export(ancestor).members.get(name, ()))
                if self.export(each).parameters not in taken
            ]
            if found and not self.library(holder).overloads_by_type:
                break
        return found

    def meant(self, things: list[Thing], is_called: bool) -> list[Thing]:
        """Where a field and methods share a name, a call means the methods and a read the field."""
        if not things or not self.library(things[0]).overloads_by_type:
            return things
        return [t for t in things if (self.export(t).kind is Kind.FUNCTION) == is_called] or things

    def lineage(self, holder: Thing) -> list[Thing]:
        """A class and its ancestors, or a module and those whose names it passes on."""
        found = [Thing(holder.project, holder.position)]
        seen = set(found)
        for each in found:
            above = self.referred(each, self.export(each).ancestors)
            fresh = [a for a in dict.fromkeys(Thing(*a[:2]) for a in above) if a not in seen]
            found += fresh
            seen.update(fresh)
        return found

    def referred(self, origin: Thing, refs: Iterable[Ref]) -> Iterator[Thing]:
        for ref in refs:
            if isinstance(ref, str):
                yield from self.find(origin.project, ref)
            elif ref != RECEIVER:
                yield Thing(origin.project, ref)
            elif origin.receiver:
                yield origin.receiver

    def values(self, things: Iterable[Thing]) -> list[Thing]:
        """The classes, functions and modules that things are, or hold."""
        found = list(dict.fromkeys(things))
        seen = set(found)
        for thing in found:
            export = self.export(thing)
            if export.kind not in (Kind.CLASS, Kind.FUNCTION):
                held = (Thing(*each[:2]) for each in self.referred(thing, export.gives))
                fresh = [each for each in dict.fromkeys(held) if each not in seen]
                found += fresh
                seen.update(fresh)
        return [each for each in found if self.export(each).kind not in (Kind.VALUE, Kind.GETTER)]

    def _find(self, user: str, name: str) -> list[Thing]:
        """The longest module name that leads anywhere is the one that is meant."""
        modules, module = self._modules_for(user), name
        while module:
            steps = _STEP.findall(name[len(module) :])
            rivals = [
                (project, each)
                for project, each in modules.get(module, ())
                if not steps or self._step([Thing(project, each.export)], steps[0])
            ]
            if rivals:
                return self._follow(self._chosen(user, rivals), steps)
            module = module[: max(0, *map(module.rfind, ".(["))]
        return []

    def _modules_for(self, user: str) -> dict[str, list[tuple[str, ExportedModule]]]:
        if user not in self._modules:
            self._modules[user] = defaultdict(list)
            for project in sorted(self._providers_of(user) - {user}):
                library = self._exports_of(project).libraries.get(self._language)
                for name, module in library.modules.items() if library else ():
                    if not module.must_be_required or self._is_required(user, module):
                        self._modules[user][name].append((project, module))
        return self._modules[user]

    def _is_required(self, user: str, module: ExportedModule) -> bool:
        required = self._exports_of(user).requires.get(self._language, ())
        return any(name in required for name in module.distributions)

    def _chosen(self, user: str, rivals: list[tuple[str, ExportedModule]]) -> list[Thing]:
        if len(rivals) > 1:
            rivals = [each for each in rivals if self._is_required(user, each[1])]
        return [Thing(project, module.export) for project, module in rivals if len(rivals) == 1]

    def _follow(self, things: list[Thing], steps: list[str]) -> list[Thing]:
        for step in steps:
            things = list(dict.fromkeys(self._step(things, step)))
        return things

    def _step(self, things: list[Thing], step: str) -> list[Thing]:
        if step == "[]":
            return [item for each in things for item in self._items(each)]
        values = self.values(self.meant(things, is_called=step == "()"))
        if step == "()":
            return [each for each in values if self.export(each).kind is not Kind.MODULE]
        # A function stands for its result, since a name does not always show that it was called.
        holders = [holder for each in values for holder in self._results(each)]
        found = [each for holder in holders for each in self.members(holder, step)]
        return found or (things if step == _DEFAULT_EXPORT else [])

    def _results(self, thing: Thing) -> list[Thing]:
        export = self.export(thing)
        if export.kind is not Kind.FUNCTION:
            return [thing]
        return self.values(Thing(*each[:2]) for each in self.referred(thing, export.gives))

    def _items(self, thing: Thing) -> Iterator[Thing]:
        export = self.export(thing)
        yield from self.referred(thing, export.items)
        for value in () if export.items else self.referred(thing, export.gives):
            yield from self.referred(value, self.export(value).items)
