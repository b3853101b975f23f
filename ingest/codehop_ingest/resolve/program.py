"""The facts of all files, tied into objects that refer to each other."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from sys import intern

from codehop_ingest.expressions import END, Cast, Declared
from codehop_ingest.facts import Binding, Definition, FileFacts, Scope, ScopeKind, Wildcard
from codehop_ingest.language import Language, Location, ModuleMap

FUNCTIONS = ("Function", "Method")
_LONGEST_ID = 1200

_INCLUDE = re.compile(r"(?m)^ *// include: (\S+)$")
"""A stub's line that stands for the text of a file which several stubs share."""


class World:
    """The files of one language, with the stubs of its libraries."""

    def __init__(
        self, language: Language, files: Sequence[FileFacts], manifests: Mapping[str, str]
    ) -> None:
        self.name, self.rules = language.name, language.rules
        self.modules: ModuleMap = language.module_map(files, manifests)
        self.units: Mapping[str, Unit] = {
            f.path: Unit(self, self.modules.joined(f), self.modules.name_of(f.path)) for f in files
        }
        self.stubs: Mapping[str, Unit] = {
            path.stem: Unit(
                self,
                _stub_facts(language.extract, path),
                self.modules.name_of_stub(path.stem),
                is_stub=True,
            )
            for path in sorted(self.rules.stubs.iterdir())
            if path.is_file()
        }

    def units_of(self, location: Location) -> list[Unit]:
        if not location.package:
            return [self.units[path] for path in location.files]
        stub = self.stubs.get(stub_name(location.name))
        return [stub] if stub else []


class Symbol:
    """A file, or a definition in one: what an edge can start or end at."""

    __slots__ = ("definition", "id", "is_test", "name", "parent", "path", "unit")

    def __init__(self, unit: Unit, definition: Definition | None, parent: Symbol | None) -> None:
        self.unit, self.definition, self.parent = unit, definition, parent
        self.id = unit.facts.path
        self.path = ""
        """Its dotted name inside the file."""
        self.name = intern(definition.name) if definition else unit.name
        self.is_test = unit.facts.is_test

    @property
    def qualified_name(self) -> str:
        return ".".join(filter(None, (self.unit.name, self.path)))


class Body:
    """A scope, with the names bound in it."""

    __slots__ = (
        "kind",
        "name",
        "names",
        "owner",
        "parent",
        "scope",
        "symbol",
        "traits",
        "unit",
        "wildcards",
    )

    def __init__(self, unit: Unit, scope: Scope, parent: Body | None) -> None:
        self.unit, self.scope, self.parent = unit, scope, parent
        self.kind, self.traits = scope.kind, scope.traits
        self.symbol = unit.symbols[scope.definition] if scope.definition >= 0 else None
        self.name = self.symbol.name if self.symbol else ""
        self.owner: Symbol = self.symbol or (parent.owner if parent else unit.file)
        """The symbol that its code belongs to."""
        self.names: dict[str, Sequence[Binding]] = {}
        """Each name's bindings, in the order of their positions."""
        self.wildcards: tuple[Wildcard, ...] = ()

    @property
    def is_made_up(self) -> bool:
        """Whether it is a stub's private helper, which no library really has."""
        return self.unit.is_stub and self.name.startswith("_")


class Unit:
    """One file."""

    def __init__(self, world: World, facts: FileFacts, name: str, is_stub: bool = False) -> None:
        self.world, self.facts, self.name, self.is_stub = world, facts, name, is_stub
        self.rules = world.rules
        self.file = Symbol(self, None, None)
        self.symbols = [Symbol(self, definition, None) for definition in facts.definitions]
        self._name_symbols()
        self.bodies: list[Body] = []
        for scope in facts.scopes:
            parent = self.bodies[scope.parent] if scope.parent >= 0 else None
            self.bodies.append(Body(self, scope, parent))
        named: dict[tuple[int, str], list[Binding]] = {}
        for binding in sorted(facts.bindings, key=lambda binding: binding.at):
            # Decoding gives each binding its own copies of these.
            binding.name = intern(binding.name)
            binding.end = END if binding.end == END else binding.end
            binding.resumes = END if binding.resumes == END else binding.resumes
            binding.loop = END if binding.loop == END else binding.loop
            named.setdefault((binding.scope, binding.name), []).append(binding)
        for (place, text), bindings in named.items():
            self.bodies[place].names[text] = tuple(bindings)
        for wildcard in facts.wildcards:
            self.bodies[wildcard.scope].wildcards += (wildcard,)

    @cached_property
    def inner_names(self) -> set[str] | None:
        """The names that the file's inner scopes bind; None if they may bring in others too."""
        inner = self.bodies[1:]
        is_open = self.rules.implicit_receiver or any(body.wildcards for body in inner)
        return None if is_open else {name for body in inner for name in body.names}

    def declared_by(self, binding: Binding) -> Body | None:
        """The function or class that a binding gives a name to."""
        value = binding.value
        while type(value) is Cast and value.hint:
            value = value.value
        return self.bodies[value.scope] if type(value) is Declared else None

    def symbol_of(self, binding: Binding) -> Symbol | None:
        if binding.definition >= 0:
            return self.symbols[binding.definition]
        body = self.declared_by(binding)
        return body.symbol if body else None

    def bodies_of(self, kind: ScopeKind) -> list[Body]:
        return [body for body in self.bodies if body.kind is kind]

    def _name_symbols(self) -> None:
        ids = symbol_ids(self.facts)
        for symbol, definition, id in zip(self.symbols, self.facts.definitions, ids, strict=True):
            parent = self.symbols[definition.parent] if definition.parent >= 0 else self.file
            symbol.id, symbol.parent = id, parent
            definition.name, definition.label = symbol.name, intern(definition.label)
            symbol.is_test = definition.is_test or parent.is_test
            names = (parent.path, definition.qualifier, definition.name)
            symbol.path = shortened(".".join(filter(None, names)))


def outermost_function(symbol: Symbol | None) -> Symbol | None:
    found = None
    while symbol is not None and symbol.definition is not None:
        found = symbol if symbol.definition.label in FUNCTIONS else found
        symbol = symbol.parent
    return found


def symbol_ids(facts: FileFacts) -> list[str]:
    """Each definition's id. A name that is taken gets a number, counting down the file."""
    taken: Counter[str] = Counter()
    ids: list[str] = []
    for definition in facts.definitions:
        around = f"{ids[definition.parent]}." if definition.parent >= 0 else f"{facts.path}::"
        own = ".".join(filter(None, (definition.qualifier, definition.name)))
        plain = shortened(f"{around}{own}{definition.overload}")
        taken[plain] += 1
        ids.append(plain if taken[plain] == 1 else f"{plain}#{taken[plain]}")
    return ids


def shortened(name: str) -> str:
    """A name cut in the middle, if it is too long for the database to index."""
    half = _LONGEST_ID // 2
    return name if len(name) <= _LONGEST_ID else f"{name[: half - 1]}…{name[-half:]}"


def stub_name(module: str) -> str:
    """The stem of a module's stub file, without the characters that a file name cannot hold."""
    return module.replace("/", ".").replace(":", ".")


@cache
def _stub_facts(extract: Callable[[str, bytes], FileFacts], path: Path) -> FileFacts:
    text = _INCLUDE.sub(
        lambda it: (path.parent / it[1]).read_text("utf-8"), path.read_text("utf-8")
    )
    return extract(path.name, text.encode())
