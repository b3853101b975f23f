"""Resolves a name in a C# namespace to the files that declare it, by project references."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from codehop_ingest.expressions import EXTENDING, TYPE, Imported, Member, Name, parts_of
from codehop_ingest.facts import Binding, FileFacts, Visible, Wildcard, roots_of
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.csharp.partials import EXACT, Partials
from codehop_ingest.languages.csharp.projects import MSBuildProjects
from codehop_ingest.languages.csharp.razor_places import RazorPlaces, without_arity
from codehop_ingest.languages.csharp.spaces import ANY, GLOBAL_USINGS, INSIDE, NESTED
from codehop_ingest.languages.projects import UNRELATED
from codehop_ingest.languages.registry import RAZOR

_PLATFORM = "System"
_NO_PROJECT = "/"
_USING = "//"


class _Entry(NamedTuple):
    path: str
    project: str
    scope: int
    space: int


class CSharpModules(ModuleMap):
    """Any file may add to any namespace. Of two types with one name, the nearer is seen.

    A location's key is the folder of the project that looks, after `_USING` if it looks through a
    using directive, which shows no inner namespaces.
    """

    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self.projects = MSBuildProjects(manifests)
        self._razor = RazorPlaces({facts.path: facts for facts in files}, self.projects)
        files = [without_arity(self._razor.placed(facts)) for facts in files]
        self._facts = {facts.path: facts for facts in files}
        self._project_of = {
            path: _NO_PROJECT if (found := self.projects.project_of(path)) is None else found
            for path in self._facts
        }
        self._partials = Partials(files, self._project_of)
        self._members: dict[tuple[str, str], list[_Entry]] = defaultdict(list)
        self._usings: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._declarers: dict[str, set[str]] = defaultdict(set)
        """For each namespace, the projects that have something in it or below it."""
        for facts in files:
            self._add(facts)
        self._ambient = cache(self._seen_from)
        self._last_names: tuple[FileFacts | None, set[tuple[str, int]]] = None, set()

    def name_of(self, path: str) -> str:
        return self._facts[path].package

    def joined(self, facts: FileFacts) -> FileFacts:
        return self._with_listed_types(self._partials.joined(without_arity(facts)))

    def locate(self, importer: str, specifier: str) -> Location:
        if specifier.startswith(EXACT):
            return Location(specifier, key=EXACT)
        project = self._project_of.get(importer, _NO_PROJECT)
        around, _, name = specifier.rpartition(INSIDE)
        if not name:
            return Location(around, key=project)
        words = around.split(".") if around else []
        for length in range(len(words), -1, -1):
            full = ".".join([*words[:length], name])
            if self._is_declared(full, project):
                return Location(full, key=_USING + project)
        return Location(name, package=name)

    def child(self, module: Location, name: str) -> Location | None:
        if module.key.startswith((_USING, EXACT)):
            return None
        full = f"{module.name}.{name}".lstrip(".")
        if full != _PLATFORM and self._is_declared(full, module.key):
            return Location(full, key=module.key)
        return Location(full, package=full) if full in (_PLATFORM, "Microsoft") else None

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        project = self._project_of[path]
        if not path.endswith(RAZOR):
            return self._ambient(project)
        words = self._facts[path].package.split(".")
        around = [Location(".".join(words[:n]), key=project) for n in range(len(words), 0, -1)]
        used = (each for each in self._razor.usings(path) if self._is_declared(each, project))
        return [
            *around,
            *self._ambient(project),
            *(Location(e, key=_USING + project) for e in used),
        ]

    def scopes_binding(
        self, module: Location, name: str, space: int
    ) -> Sequence[tuple[str, int]] | None:
        if module.package:
            return None
        if module.key == EXACT:
            scope, _, path = module.name.removeprefix(EXACT).partition(EXACT)
            return [(path, int(scope))]
        viewer = module.key.removeprefix(_USING)
        if module.name == GLOBAL_USINGS:
            return self._usings[viewer]
        entries = self._members.get((module.name, name), ())
        seen = [e for e in entries if e.space & space and self._sees(viewer, e.project)]
        if len(seen) > 1 and space != EXTENDING:
            distances = self.projects.distances(viewer)
            least = min(distances.get(each.project, UNRELATED) for each in seen)
            seen = [each for each in seen if distances.get(each.project, UNRELATED) == least]
        return list(dict.fromkeys([(each.path, each.scope) for each in seen]))

    def files_used(self, importer: FileFacts, module: Location) -> Sequence[str]:
        """Those that add a name which the importer uses."""
        if self._last_names[0] is not importer:
            self._last_names = importer, set(_names_in(importer))
        known = [each for each in self._last_names[1] if (module.name, each[0]) in self._members]
        found = (self.scopes_binding(module, name, space) or () for name, space in known)
        return sorted({path for scopes in found for path, _ in scopes})

    def additions(self) -> Iterator[tuple[str, str]]:
        """Each namespace with each file that adds to it."""
        for (namespace, _), entries in self._members.items():
            yield from ((namespace, each.path) for each in entries)

    def exported_namespace(self, namespace: str, files: tuple[str, ...]) -> Location:
        return Location(namespace, files, key=_USING + _NO_PROJECT)

    def external_namespaces(self, facts: FileFacts) -> list[str]:
        """Those that the using directives of a file and of its project name."""
        project = self._project_of[facts.path]
        shared = [w for path, _ in self._usings[project] for w in self._facts[path].wildcards]
        wildcards = [*facts.wildcards, *(each for each in shared if each.visible is Visible.BOTH)]
        named = [each.source.specifier for each in wildcards if type(each.source) is Imported]
        named += self.projects.usings(project)
        return sorted({self.locate(facts.path, each).package for each in named} - {""})

    def _add(self, facts: FileFacts) -> None:
        project = self._project_of[facts.path]
        for linkage in facts.linkages:
            if linkage.name == GLOBAL_USINGS:
                self._usings[project].append((facts.path, linkage.scope))
            elif NESTED not in linkage.name and not self._partials.is_secondary(
                facts.path, linkage
            ):
                namespace, _, name = linkage.name.rpartition(".")
                space = facts.bindings[linkage.binding].space
                entry = _Entry(facts.path, project, linkage.scope, space & EXTENDING or space)
                self._members[namespace, name].append(entry)
                while namespace:
                    self._declarers[namespace].add(project)
                    namespace = namespace.rpartition(".")[0]

    def _with_listed_types(self, facts: FileFacts) -> FileFacts:
        """A copy, if the project file has a static or aliased using of one of our own types."""
        project = self._project_of.get(facts.path, _NO_PROJECT)
        for using in self.projects.directives(project):
            namespace, _, name = using.name.rpartition(".")
            if (namespace, name) not in self._members:
                continue
            meant = Member(Imported(namespace + INSIDE), name, space=TYPE)
            if using.alias:
                alias = Binding(
                    using.alias, 0, meant, space=TYPE, visible=Visible.INSIDE, is_alias=True
                )
                facts = replace(facts, bindings=[*facts.bindings, alias])
            elif using.is_static:
                members = Wildcard(0, meant, ANY, Visible.INSIDE)
                facts = replace(facts, wildcards=[*facts.wildcards, members])
        return facts

    def _seen_from(self, project: str) -> list[Location]:
        """The global namespace, and then the project's global using directives."""
        listed = self.projects.usings(project)
        usings = [GLOBAL_USINGS, *(each for each in listed if self._is_declared(each, project))]
        return [Location("", key=project), *(Location(e, key=_USING + project) for e in usings)]

    def _is_declared(self, namespace: str, viewer: str) -> bool:
        return any(self._sees(viewer, each) for each in self._declarers.get(namespace, ()))

    def _sees(self, viewer: str, project: str) -> bool:
        if _NO_PROJECT in (viewer, project) or project in self.projects.distances(viewer):
            return True
        return not self.projects.sees_only_references(viewer)


def _names_in(facts: FileFacts) -> Iterator[tuple[str, int]]:
    """Each name that may be a namespace's member, with its space."""
    pending = [root for _, root in roots_of(facts)]
    pending += [each for definition in facts.definitions for each in definition.decorators]
    while pending:
        each = pending.pop()
        pending += parts_of(each)
        if type(each) is Name:
            yield each.name, each.space
        elif type(each) is Member:
            yield each.name, EXTENDING
