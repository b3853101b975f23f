"""Resolves an imported name, such as `shop.connect().orders`, in the exports of other projects."""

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


class Handle(NamedTuple):
    """Points to a project's export. For a member, `receiver` is the class it was found on."""

    project: str
    position: int
    receiver: "Handle | None" = None
    is_inherited: bool = False


class Catalog:
    """The modules that projects export in one language."""

    def __init__(
        self,
        language: str,
        providers_of: Callable[[str], set[str]],
        exports_of: Callable[[str], Exports],
    ) -> None:
        self._language, self._providers_of, self._exports_of = language, providers_of, exports_of
        self._modules: dict[str, dict[str, list[tuple[str, ExportedModule]]]] = {}
        self._found: dict[tuple[str, str], list[Handle]] = {}

    def library(self, handle: Handle) -> Library:
        return self._exports_of(handle.project).libraries[self._language]

    def export(self, handle: Handle) -> Export:
        return self.library(handle).exports[handle.position]

    def find(self, user: str, name: str) -> list[Handle]:
        """What a name means to the project `user`. Nothing, if several projects fit it equally."""
        if (user, name) not in self._found:
            self._found[user, name] = []  # Re-exports can run in a circle.
            self._found[user, name] = self._find(user, name)
        return self._found[user, name]

    def members(self, holder: Handle, name: str) -> list[Handle]:
        """The nearest members of a name, and any overloads above them."""
        found: list[Handle] = []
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

    def meant(self, handles: list[Handle], is_called: bool) -> list[Handle]:
        """Where a field and methods share a name, a call means the methods and a read the field."""
        if not handles or not self.library(handles[0]).overloads_by_type:
            return handles
        return [
            t for t in handles if (self.export(t).kind is Kind.FUNCTION) == is_called
        ] or handles

    def lineage(self, holder: Handle) -> list[Handle]:
        """A class and its ancestors, or a module and those whose names it passes on."""
        found = [Handle(holder.project, holder.position)]
        seen = set(found)
        for each in found:
            above = self.referred(each, self.export(each).ancestors)
            fresh = [a for a in dict.fromkeys(Handle(*a[:2]) for a in above) if a not in seen]
            found += fresh
            seen.update(fresh)
        return found

    def referred(self, origin: Handle, refs: Iterable[Ref]) -> Iterator[Handle]:
        for ref in refs:
            if isinstance(ref, str):
                yield from self.find(origin.project, ref)
            elif ref != RECEIVER:
                yield Handle(origin.project, ref)
            elif origin.receiver:
                yield origin.receiver

    def values(self, handles: Iterable[Handle]) -> list[Handle]:
        """The classes, functions and modules that some exports are, or hold."""
        found = list(dict.fromkeys(handles))
        seen = set(found)
        for handle in found:
            export = self.export(handle)
            if export.kind not in (Kind.CLASS, Kind.FUNCTION):
                held = (Handle(*each[:2]) for each in self.referred(handle, export.gives))
                fresh = [each for each in dict.fromkeys(held) if each not in seen]
                found += fresh
                seen.update(fresh)
        return [each for each in found if self.export(each).kind not in (Kind.VALUE, Kind.GETTER)]

    def _find(self, user: str, name: str) -> list[Handle]:
        """The longest module name that leads anywhere is the one that is meant."""
        modules, module = self._modules_for(user), name
        while module:
            steps = _STEP.findall(name[len(module) :])
            rivals = [
                (project, each)
                for project, each in modules.get(module, ())
                if not steps or self._step([Handle(project, each.export)], steps[0])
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

    def _chosen(self, user: str, rivals: list[tuple[str, ExportedModule]]) -> list[Handle]:
        if len(rivals) > 1:
            rivals = [each for each in rivals if self._is_required(user, each[1])]
        return [Handle(project, module.export) for project, module in rivals if len(rivals) == 1]

    def _follow(self, handles: list[Handle], steps: list[str]) -> list[Handle]:
        for step in steps:
            handles = list(dict.fromkeys(self._step(handles, step)))
        return handles

    def _step(self, handles: list[Handle], step: str) -> list[Handle]:
        if step == "[]":
            return [item for each in handles for item in self._items(each)]
        values = self.values(self.meant(handles, is_called=step == "()"))
        if step == "()":
            return [each for each in values if self.export(each).kind is not Kind.MODULE]
        # A function stands for its result, since a name does not always show that it was called.
        holders = [holder for each in values for holder in self._results(each)]
        found = [each for holder in holders for each in self.members(holder, step)]
        return found or (handles if step == _DEFAULT_EXPORT else [])

    def _results(self, handle: Handle) -> list[Handle]:
        export = self.export(handle)
        if export.kind is not Kind.FUNCTION:
            return [handle]
        return self.values(Handle(*each[:2]) for each in self.referred(handle, export.gives))

    def _items(self, handle: Handle) -> Iterator[Handle]:
        export = self.export(handle)
        yield from self.referred(handle, export.items)
        for value in () if export.items else self.referred(handle, export.gives):
            yield from self.referred(value, self.export(value).items)
