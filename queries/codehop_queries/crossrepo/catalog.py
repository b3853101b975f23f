"""Resolves an imported name, such as `shop.connect().orders`, in the exports of other projects."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from codehop_queries.model.components import reachable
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
    key: int
    receiver: "Handle | None" = None
    is_inherited: bool = False

    @property
    def bare(self) -> "Handle":
        """The export alone, however it was found."""
        return Handle(self.project, self.key)


class Catalog:
    """The modules that projects export in one language. The `synced` ones are the team's."""

    def __init__(
        self,
        language: str,
        providers_of: Callable[[str], set[str]],
        exports_of: Callable[[str], Exports],
        synced: Container[str] = (),
    ) -> None:
        self._synced = synced
        self._language, self._providers_of, self._exports_of = language, providers_of, exports_of
        self._modules: dict[str, dict[str, list[tuple[str, ExportedModule]]]] = {}
        self._found: dict[tuple[str, str], list[Handle]] = {}

    def library(self, handle: Handle) -> Library:
        return self._exports_of(handle.project).libraries[self._language]

    def export(self, handle: Handle) -> Export:
        return self.library(handle).exports[handle.key]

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
                each._replace(receiver=receiver, is_inherited=ancestor != holder.bare)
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

        def parents(handle: Handle) -> list[Handle]:
            return [each.bare for each in self.referred(handle, self.export(handle).ancestors)]

        return reachable([holder.bare], parents)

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

        def held(handle: Handle) -> list[Handle]:
            is_final = self.export(handle).kind in (Kind.CLASS, Kind.FUNCTION)
            return [] if is_final else self._given(handle)

        found = reachable(handles, held)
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
            rivals = [each for each in rivals if self._is_required(user, each[1])] or rivals
        if len(rivals) > 1:
            rivals = [each for each in rivals if each[0] in self._synced]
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
        is_function = self.export(handle).kind is Kind.FUNCTION
        return self.values(self._given(handle)) if is_function else [handle]

    def _given(self, handle: Handle) -> list[Handle]:
        return [each.bare for each in self.referred(handle, self.export(handle).gives)]

    def _items(self, handle: Handle) -> Iterator[Handle]:
        export = self.export(handle)
        yield from self.referred(handle, export.items)
        for value in () if export.items else self.referred(handle, export.gives):
            yield from self.referred(value, self.export(value).items)
