"""The state and lookups that the parts of the frameworks pass share, for one language."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import chain
from typing import Any, TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable, last_part, lies_in
from codehop_ingest.frameworks.origins import Origins
from codehop_ingest.frameworks.spec import Framework
from codehop_ingest.frameworks.strings import Strings
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    File,
    Found,
    Module,
    Program,
    ResolvedEdge,
    Scope,
    Site,
    SiteKind,
    Symbol,
)

Entry = TypeVar("Entry")
_CALLING = SiteKind.CALL, SiteKind.DECORATE
_EXAMPLES = re.compile(r"/_?(example|sample)s?(/|$)")


class FrameworkContext:
    """One task's view of one language, and of the frameworks that the project uses.

    `files`, `classes` and `decorated` are those of the task's own file. A task for the whole
    project has none, and finds what concerns it by the indexes that `post` fills.
    """

    def __init__(
        self,
        builder: GraphBuilder,
        program: Program,
        frameworks: Iterable[Framework],
        packages: Mapping[str, str],
    ) -> None:
        self.builder, self.resolver, self.program = builder, builder.resolver, program
        self.files, self._declared = builder.files, frameworks
        self.names, self.origins = DottedNames(self.resolver, packages), Origins(builder)
        self.strings = Strings(self.origins)
        self.decorators = cache(self.names.decorators)
        """The dotted names of a symbol's decorators."""
        self._methods: dict[Scope, dict[str, Scope]] = {}

    @cached_property
    def frameworks(self) -> list[Framework]:
        has = self.builder.has
        return [it for it in self._declared if not it.packages or has(self._kind, it.name)]

    def post(self, file: File) -> None:
        """Fill the indexes. The task must have added the file's nodes."""
        builder, names = self.builder, self.names
        nodes = builder.nodes.values()
        modules = {node.properties["name"] for node in nodes if node.label == "Package"}
        modules |= {names.module_of(file)} - {""}
        builder.post(self._kind, [it.name for it in self._declared if _is_used(it, modules)])
        builder.post(
            "ancestor", [last_part(it) for cls in self.classes for it in names.ancestry(cls)]
        )
        builder.post("decorator", [last_part(it) for own in self.decorated.values() for it in own])
        builder.post("bound", file.scopes[0].names)
        builder.post("changed", _changed_in(file))
        aliases = defaultdict[str, set[str]](set)
        for binding in file.facts.bindings:
            value = binding.value
            if type(value) is e.Member and (binding.is_alias or not binding.scope):
                aliases[value.name] |= {binding.name} - {value.name}
        for name, own in aliases.items():
            builder.write(f"alias {self.program.name} {name}", sorted(own))

    def add_role(self, symbol: Symbol, role: str) -> None:
        self.builder.add_value(symbol.id, "roles", role)

    def mark_as_tests(self, file: File) -> None:
        """Make test code of a file that only a runner's settings or its content show to be so."""
        for symbol in (file.symbol, *file.symbols):
            self.builder.properties(symbol.id)["is_test"] = True
        self.builder.post("marked as test", [""])

    def add_reference(self, source: str, target: Symbol, line: int) -> None:
        if source != target.id:
            self.builder.add_edge("REFERENCES", source, target.id, line)

    def table(
        self, entries: Callable[[Framework], Mapping[str, Entry]]
    ) -> NameTable[tuple[Framework, Entry]]:
        """One field of all the frameworks, by dotted name."""
        return NameTable(
            (name, (framework, entry))
            for framework in self.frameworks
            for name, entry in entries(framework).items()
        )

    def files_spelling(self, names: Iterable[str], with_tests: bool = True) -> list[File]:
        """Those that hold one of some names anywhere."""
        return self._files_with("spelled", filter(None, names), with_tests)

    def files_binding(self, name: str) -> list[File]:
        """Those that give a name a value at their top."""
        return self._files_with("bound", [name])

    def files_changing(self, names: Iterable[str]) -> list[File]:
        """Those that may put something into a variable or a member of one of some names."""
        return self._files_with("changed", names)

    def classes_deriving(self, bases: NameTable[Any]) -> list[Scope]:
        files = self._files_with("ancestor", bases.by_last_name)
        classes = (cls for file in files for cls in file.scopes_of(ScopeKind.CLASS) if cls.symbol)
        return [
            cls for cls in classes if any(True for _ in bases.all(self.names.ancestry(cls)[1:]))
        ]

    def symbols_decorated(self, marks: NameTable[bool]) -> list[Symbol]:
        files = self._files_with("decorator", marks.by_last_name)
        symbols = (each for file in files for each in file.symbols if each.decorators)
        return [each for each in symbols if marks.first(self.decorators(each))]

    def calls_named(self, names: Iterable[str]) -> Iterator[Site]:
        """The calls that spell one of some names, or an alias that an import gives it."""
        wanted = set(names)
        key = f"alias {self.program.name}"
        wanted.update(
            [it for name in wanted for it in self.builder.items(f"{key} {name}", list[str])]
        )
        return self._calls(wanted)

    def calls_on(self, receiver: str, names: Iterable[str]) -> Iterator[Site]:
        """The calls of some methods on a variable or a member of one name."""
        for site in self._calls(set(names), self.builder.posters("spelled", [receiver])):
            member = e.head_of(site.subject)
            if type(member) is e.Member and e.last_name(member.base) == receiver:
                yield site

    def edges_at(self, file: File, expression: e.Expression) -> list[ResolvedEdge]:
        """Those that an expression itself makes, and not its parts."""
        sites = self.resolver.sites_at(file, expression)
        return [it for site in sites for it in site.outcomes if type(it) is ResolvedEdge]

    def methods(self, cls: Scope) -> dict[str, Scope]:
        """The project's methods that a class has, inherited ones too, by name."""
        methods: dict[str, Scope] = {}
        for ancestor in reversed(self.resolver.mro(cls)):
            if ancestor not in self._methods:
                own = () if ancestor.file.is_stub else self.resolver.methods(ancestor)
                self._methods[ancestor] = dict(own)
            methods |= self._methods[ancestor]
        return methods

    def named(self, importer: str, module: str, members: Iterable[str] = ()) -> Found:
        """What a string names: one of the project's modules, or a member of it at any depth."""
        self.resolver.keys.add(importer)
        location = self.program.modules.locate(importer, module) if module.strip(".") else None
        if location is None or location.package:
            return ()
        found: Found = (Module(self.program, location),)
        for name in members:
            found = self.resolver.find_member(self.resolver.values_of(found), name)
        return found

    def is_part_of(self, file: File, framework: Framework) -> bool:
        """Whether a file is the framework's own source, where that is the indexed project."""
        module = "" if file.is_stub else self.names.module_of(file)
        is_inside = any(lies_in(module, package) for package in framework.packages)
        return is_inside and not file.facts.is_test and not _EXAMPLES.search(module)

    @cached_property
    def classes(self) -> list[Scope]:
        return [it for file in self.files for it in file.scopes_of(ScopeKind.CLASS) if it.symbol]

    @cached_property
    def decorated(self) -> dict[Symbol, list[str]]:
        """Each decorated symbol, with the dotted names of its decorators."""
        symbols = (each for file in self.files for each in file.symbols if each.decorators)
        return {each: self.decorators(each) for each in symbols}

    @property
    def _kind(self) -> str:
        return f"framework {self.program.name}"

    def _files_with(self, kind: str, texts: Iterable[str], with_tests: bool = True) -> list[File]:
        if self.files:
            return self.files
        paths = [it for it in self.builder.posters(kind, texts) if it in self.program.files]
        paths = [each for each in paths if with_tests or not self.builder.is_test(each)]
        return list(filter(None, map(self.builder.file, paths)))

    def _calls(self, names: set[str], paths: Iterable[str] | None = None) -> Iterator[Site]:
        """Calls and decorators, in the order of the names at their heads."""

        def is_wanted(site: Site) -> bool:
            return site.kind in _CALLING and e.last_name(site.subject.callee) in names

        if not self.files:
            among = self.program.files.keys() & (self.program.files if paths is None else paths)
            users_of = partial(self.builder.users_of, "call", among=among.__contains__)
            return chain.from_iterable(map(users_of, sorted(names)))
        sites = self.resolver.sites_in(self.files[0], is_wanted) if names else []
        return iter(sorted(sites, key=lambda site: e.last_name(site.subject.callee)))


def _changed_in(file: File) -> Iterator[str]:
    yield from (e.last_name(each.target) for each in file.facts.stores)
    for change in (each.expression for each in file.facts.statements):
        table = getattr(change.callee if type(change) is e.Call else change, "base", None)
        if type(table) is e.Member:
            yield table.name


def _is_used(framework: Framework, modules: set[str]) -> bool:
    """`modules` are the external packages that a file imports, and its own name."""
    return any(
        lies_in(module, package) or lies_in(package, module)
        for package in framework.packages
        for module in modules
        if module[:2] == package[:2]
    )
