"""The state and lookups that the parts of the frameworks pass share, for one language."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.dotted_names import DottedNames, NameTable, lies_in
from codehop_ingest.frameworks.origins import Origins
from codehop_ingest.frameworks.spec import Framework
from codehop_ingest.frameworks.strings import Strings
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Found, Module, Program, Scope, Site, SiteKind, Symbol

Entry = TypeVar("Entry")
_EXAMPLES = re.compile(r"/_?(example|sample)s?(/|$)")


class FrameworkContext:
    """The files of one language, and the frameworks that they use."""

    def __init__(
        self,
        builder: GraphBuilder,
        program: Program,
        frameworks: Iterable[Framework],
        names: DottedNames,
        origins: Origins,
    ) -> None:
        self.builder, self.resolver, self.program = builder, builder.resolver, program
        self.names, self.origins, self.strings = names, origins, Strings(origins)
        self._methods: dict[Scope, dict[str, Scope]] = {}
        self.frameworks = [each for each in frameworks if self._uses(each)]

    def add_role(self, symbol: Symbol, role: str) -> None:
        self.builder.add_value(symbol.id, "roles", role)

    def mark_as_tests(self, file: File) -> None:
        """Make test code of a file that only a runner's settings or its content show to be so."""
        for symbol in (file.symbol, *file.symbols):
            self.builder.nodes[symbol.id].properties["is_test"] = True
        self.builder.dependencies.whole_files.add(file.facts.path)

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

    def calls_named(self, names: Iterable[str]) -> Iterator[Site]:
        """The calls that spell one of some names, or an alias that an import gives it."""
        wanted = set(names)
        wanted.update([alias for name in wanted for alias in self._aliases.get(name, ())])
        self.builder.dependencies.called.update((self.program.name, name) for name in wanted)
        return (site for name in sorted(wanted) for site in self._calls.get(name, ()))

    def calls_on(self, receiver: str, names: Iterable[str]) -> Iterator[Site]:
        """The calls of some methods on a variable or a member of one name."""
        self.builder.dependencies.filled.add(receiver)
        for site in (site for name in names for site in self._calls.get(name, ())):
            member = e.head_of(site.subject)
            if type(member) is e.Member and e.last_name(member.base) == receiver:
                yield site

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
        location = self.program.modules.locate(importer, module) if module.strip(".") else None
        if location is None or location.package:
            return ()
        found: Found = (Module(self.program, location),)
        for name in members:
            found = self.resolver.find_member(self.resolver.values_of(found), name)
        return found

    def is_part_of(self, file: File, framework: Framework) -> bool:
        """Whether a file is the framework's own source, where that is the indexed project."""
        module = self.names.modules.get(file, "")
        is_inside = any(lies_in(module, package) for package in framework.packages)
        return is_inside and not file.facts.is_test and not _EXAMPLES.search(module)

    @cached_property
    def files(self) -> list[File]:
        return list(self.program.files.values())

    @cached_property
    def classes(self) -> list[Scope]:
        return [cls for cls in self.program.classes() if cls.symbol]

    @cached_property
    def decorated(self) -> dict[Symbol, list[str]]:
        """Each decorated symbol, with the dotted names of its decorators."""
        return {
            symbol: self.names.decorators(symbol)
            for file in self.files
            for symbol in file.symbols
            if symbol.decorators
        }

    @cached_property
    def _calls(self) -> dict[str, list[Site]]:
        """Calls and decorators, by the name at their head."""
        calls = defaultdict(list)
        uses = SiteKind.CALL, SiteKind.DECORATE
        for file in self.files:
            for site in self.builder.sites_in(file):
                if site.kind in uses:
                    calls[e.last_name(site.subject.callee)].append(site)
        return calls

    @cached_property
    def _aliases(self) -> dict[str, set[str]]:
        aliases = defaultdict(set)
        for file in self.files:
            for binding in file.facts.bindings:
                if type(binding.value) is e.Member and (binding.is_alias or not binding.scope):
                    aliases[binding.value.name].add(binding.name)
        return aliases

    @cached_property
    def _modules(self) -> set[str]:
        """The external packages that are imported, and the project's own modules."""
        nodes = self.builder.nodes.values()
        external = {node.properties["name"] for node in nodes if node.label == "Package"}
        return external | {self.names.modules[file] for file in self.files} - {""}

    def _uses(self, framework: Framework) -> bool:
        return not framework.packages or any(
            lies_in(module, package) or lies_in(package, module)
            for package in framework.packages
            for module in self._modules
            if module[:2] == package[:2]
        )
