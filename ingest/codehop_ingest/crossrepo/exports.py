"""Describes what other projects can import.

Each file describes its own module and symbols. An export names another by a hash of its *subject*,
so it stays the same when others come or go. What is no file's own, such as the class of an object
literal, is described by each file that refers to it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from hashlib import blake2b

from codehop_ingest.crossrepo.imports import may_be_provided
from codehop_ingest.crossrepo.spec import Packaging
from codehop_ingest.crossrepo.type_names import parameter_types
from codehop_ingest.expressions import INJECTED, ORDINARY, UNEXPORTED
from codehop_ingest.facts import Flag, Passing, ScopeKind
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.language import Location
from codehop_ingest.resolve import (
    AtomicType,
    Class,
    External,
    File,
    Found,
    Function,
    Instance,
    Module,
    Program,
    ResolvedBinding,
    Scope,
    Symbol,
    Values,
    bindings_in,
    declaring_scope,
)
from codehop_ingest.tables import encode
from codehop_queries.model.interface import (
    RECEIVER,
    Export,
    ExportedModule,
    Kind,
    Library,
    Ref,
    external_names_in,
    packed,
)

MOST_LISTED = 5000
"""What a module may spend on names from behind wildcards. Each costs its distance."""

_ANY = (UNEXPORTED - 1) & ~INJECTED


_Subject = Scope | ResolvedBinding | Location | None
"""None is the constructor that a class implies."""


def write_modules(builder: GraphBuilder, program: Program, packaging: Packaging) -> None:
    """The modules that the project publishes. One of several files is described by the first."""
    describer, modules = _Describer(builder, program, packaging), {}
    hosted: dict[str, list[Location]] = defaultdict(list)
    for each in packaging.modules(program, builder.sources(program), builder.manifests):
        subject = describer.subject_of(each.location)
        modules[each.name] = ExportedModule(
            _key(subject), each.distributions, each.must_be_required
        )
        if not describer.is_own_module(subject):
            hosted[subject.files[0] if subject.files else ""].append(subject)
    describer.write(hosted.pop("", []))
    for path, locations in hosted.items():
        builder.write(f"hosted {path}", locations)
    rules, name = program.rules, program.name
    primitives = tuple(sorted(rules.types.primitives))
    builder.write(f"library {name}", Library(modules, rules.overloads.by_type, primitives))
    builder.post("publishes", [name] if modules else [])


def write_exports(builder: GraphBuilder, file: File, packaging: Packaging) -> None:
    if builder.has("publishes", file.program.name):
        describer = _Describer(builder, file.program, packaging)
        describer.write([*describer.hosted(file.facts.path), *describer.own_in(file)])


def _key(subject: _Subject) -> int:
    if isinstance(subject, ResolvedBinding):
        spelled: object = subject.home.key, subject.name, subject.key
    else:
        spelled = subject.key if isinstance(subject, Scope) else subject
    return int.from_bytes(blake2b(encode(spelled), digest_size=8).digest())


def _is_owned(scope: Scope) -> bool:
    """Whether its file describes it and its variables."""
    return not scope.owner.is_test and (scope.symbol is not None or scope.parent is None)


class _Describer:
    def __init__(self, builder: GraphBuilder, program: Program, packaging: Packaging) -> None:
        self._builder, self._resolver = builder, builder.resolver
        self._program, self._packaging = program, packaging
        self._is_imported = partial(may_be_provided, builder, program, packaging)
        self._pending: list[_Subject] = []
        self._key_of = cache(self._refer_to)

    def subject_of(self, module: Location) -> Location:
        """A module that is just one file is the same under any name."""
        plain = Location("", module.files)
        return plain if self._is_one_file(module) and self._is_one_file(plain) else module

    def is_own_module(self, subject: Location) -> bool:
        """Whether it is just one file, which describes it whether or not it is published."""
        is_plain = subject == Location("", subject.files) and self._is_one_file(subject)
        return is_plain and not self._builder.is_test(subject.files[0])

    def hosted(self, path: str) -> list[Location]:
        return self._builder.items(f"hosted {path}", list[Location])

    def own_in(self, file: File) -> Iterator[_Subject]:
        if self.is_own_module(plain := Location("", (file.facts.path,))):
            yield plain
        for scope in filter(_is_owned, file.scopes):
            yield from [scope] if scope.symbol else []
            for name, bindings in () if scope.kind is ScopeKind.FUNCTION else scope.names.items():
                slots = (ResolvedBinding(scope, place, name) for place in range(len(bindings)))
                yield from (it for it in slots if _is_variable(it) and not it.binding.is_alias)

    def write(self, subjects: Iterable[_Subject]) -> None:
        exports, name = dict[int, Export](), self._program.name
        self._pending += subjects
        for subject in self._pending:  # It grows while it is read.
            if (key := _key(subject)) not in exports:
                exports[key] = self._described(subject)
        self._builder.write(f"exports {name}", exports and packed(exports))
        self._builder.write(f"referred {name}", sorted(external_names_in(exports.values())))

    def _described(self, subject: _Subject) -> Export:
        if isinstance(subject, Location):
            return self._module(Module(self._program, subject))
        if isinstance(subject, ResolvedBinding):
            self._note(subject.home)
            return self._variable(subject)
        if subject is None:
            return Export(Kind.FUNCTION)
        self._note(subject)
        return self._scope(subject)

    def _refer_to(self, subject: _Subject) -> int:
        """Its key. Unless some file describes it, it is described here."""
        if isinstance(subject, Location):
            subject = self.subject_of(subject)
            is_described = self.is_own_module(subject) or subject in self.hosted(subject.files[0])
        elif isinstance(subject, ResolvedBinding):
            is_plain = subject.home.kind is not ScopeKind.FUNCTION and not subject.binding.is_alias
            is_described = is_plain and _is_owned(subject.home)
        else:
            is_described = subject is not None and bool(subject.symbol) and _is_owned(subject)
        if not is_described:
            self._pending.append(subject)
        return _key(subject)

    def _is_one_file(self, module: Location) -> bool:
        self._resolver.keys.add("")  # The name that the module map is asked about.
        return (
            len(module.files) == 1
            and self._program.modules.scopes_binding(module, "", _ANY) is None
        )

    def _note(self, scope: Scope) -> None:
        self._resolver.keys.add(f"outline {scope.file.facts.path}")

    def _module(self, module: Module) -> Export:
        resolver = self._resolver
        tops = [file.scopes[0] for file in module.program.files_of(module.location)]
        listed, whole = self._passed_on(tops)
        for each in (top for top in tops if top.file.facts.linkages):
            self._note(each)
        names = [
            *sorted({name for top in listed for name in resolver.members_of(top)}),
            *_added_to(module),
        ]
        members = {n: self._found(resolver.exported(module, n, _ANY)) for n in names}
        return Export(
            Kind.MODULE,
            gives=self._refs(resolver.default_export(module)),
            members={name: refs for name, refs in members.items() if refs},
            ancestors=self._refs(whole),
            files=module.location.files,
        )

    def _passed_on(self, tops: list[Scope]) -> tuple[list[Scope], list[Module]]:
        """The files whose names a module lists, and the modules that it passes on whole instead.

        Where listing costs too much, as in a ring in which each module shows all the names, a
        module lists only its own.
        """
        distances, external, cost = dict.fromkeys(tops, 0), [], 0
        reached = list(tops)
        for top in reached:
            for source in self._resolver.reexported_modules(top, _ANY):
                if source.location.package:
                    external.append(source)
                    continue
                for file in source.program.files_of(source.location):
                    if (behind := file.scopes[0]) not in distances:
                        distances[behind] = distances[top] + 1
                        reached.append(behind)
                        cost += distances[behind] * (1 + len(self._resolver.members_of(behind)))
            if cost > MOST_LISTED:
                # Of two wildcards that bring a name, the later one wins.
                direct = [
                    each for top in tops for each in self._resolver.reexported_modules(top, _ANY)
                ]
                return tops, direct[::-1]
        return reached, external

    def _scope(self, scope: Scope) -> Export:
        if scope.kind is ScopeKind.FUNCTION:
            return self._function(scope)
        if scope.kind is ScopeKind.ALIAS:
            aliased = self._resolver.instances_of((Class(scope),))
            return self._holding(Kind.VALUE, scope.symbol, aliased)
        return self._class(scope)

    def _class(self, cls: Scope) -> Export:
        resolver, rules = self._resolver, cls.file.rules
        homes = (cls, *resolver.extensions(cls))
        for each in homes:
            self._note(each)
        own = {
            name: resolver.follow_aliases(resolver.own_bindings(cls, name, _ANY), ORDINARY)
            for name in sorted({name for home in homes for name in home.names})
        }
        members = {name: refs for name, found in own.items() if (refs := self._found(found))}
        above = [each for each in resolver.mro(cls)[1:] if not each.file.is_stub]
        external = tuple(resolver.external_bases(cls))
        made_by = [ref for name in rules.constructors for ref in members.get(name, ())]
        export = _export(Kind.CLASS, cls.symbol)
        export.members = members
        export.ancestors = self._refs((*map(Class, above), *external))
        export.constructors = tuple(ref for ref in made_by if isinstance(ref, int))
        export.is_structural = bool(cls.flags & Flag.STRUCTURAL)
        export.items = self._refs(self._entered(cls))
        if not export.constructors and not rules.inherits_constructors:
            export.constructors = (self._key_of(None),)
        return export

    def _entered(self, cls: Scope) -> Iterator[AtomicType]:
        resolver = self._resolver
        for name in self._packaging.entering:
            for each in resolver.values_of(resolver.declared_member(Instance(cls), name)):
                if type(each) is Function:
                    yield from self._received(resolver.result_of(each))

    def _function(self, scope: Scope) -> Export:
        resolver, rules, flags = self._resolver, scope.file.rules, scope.flags
        is_private = scope.name.startswith("_") or flags & Flag.CONSTRUCTOR
        result = () if is_private else resolver.general_type(scope)
        is_method = declaring_scope(scope).kind in (ScopeKind.CLASS, ScopeKind.EXTENSION)
        export = self._holding(
            Kind.GETTER if flags & Flag.GETTER else Kind.FUNCTION, scope.symbol, result, is_method
        )
        is_fixed = flags & (Flag.CONSTRUCTOR | Flag.FINAL | Flag.STATIC)
        export.is_virtual = (
            is_method and not is_fixed and (rules.virtual or bool(flags & Flag.ABSTRACT))
        )
        if rules.overloads.by_type or (is_method and not rules.virtual):
            export.parameters = parameter_types(resolver, scope)
            export.is_variadic = any(
                each.passing is Passing.REST for each in scope.facts.parameters
            )
        return export

    def _variable(self, slot: ResolvedBinding) -> Export:
        symbol = slot.home.file.symbol_of(slot.binding)
        values = () if slot.name.startswith("_") else self._resolver.general_type(slot)
        return self._holding(Kind.VALUE, symbol, values)

    def _holding(
        self, kind: Kind, symbol: Symbol | None, values: Values, is_method: bool = False
    ) -> Export:
        export, held = _export(kind, symbol), list(self._received(values))
        own = [a for a in held if is_method and isinstance(a, Instance | Class) and a.is_self]
        export.gives = self._refs(a for a in held if a not in own) + (RECEIVER,) * bool(own)
        containers = [a for a in held if type(a) is Instance and a.cls.file.is_stub]
        items = (item for each in containers for item in self._contents(each))
        export.items = self._refs(sorted(items, key=_spelling))
        if any(map(self._is_awaitable, values)):
            export.items += export.gives
        return export

    def _received(self, values: Values) -> Iterator[AtomicType]:
        """What a caller gets: an external name shows no `await`, nor which of several results."""
        for atom in values:
            if type(atom) is Instance and self._is_awaitable(atom):
                yield from atom.arguments[-1] if atom.arguments else ()
            elif type(atom) is Instance and atom.items and not atom.cls.file.rules.dynamic:
                yield from (each for item in atom.items for each in item)
            else:
                yield atom

    def _is_awaitable(self, atom: AtomicType) -> bool:
        awaitables = self._packaging.awaitables
        return type(atom) is Instance and atom.cls.file.is_stub and atom.cls.name in awaitables

    def _contents(self, container: Instance) -> Values:
        """A container's items: a map's values, but a result's value and not its error."""
        is_result = container.cls.name in self._packaging.results
        return container.arguments[0 if is_result else -1] if container.arguments else ()

    def _found(self, found: Found) -> list[Ref]:
        slots = [each for each in bindings_in(found) if not each.home.file.is_stub]
        scopes = [scope for each in slots if (scope := each.declared)]
        variables = [each for each in slots if _is_variable(each)]
        scopes = [each for each in scopes if not each.flags & Flag.SETTER] or scopes
        if scopes and not scopes[0].file.rules.overloads.by_type:
            scopes = [each for each in scopes if not each.flags & Flag.OVERLOAD] or scopes
        refs: list[Ref] = [*map(self._key_of, scopes)]
        refs += [self._key_of(each.on(None)) for each in variables]
        return [*refs, *self._refs(each for each in found if not isinstance(each, ResolvedBinding))]

    def _refs(self, atoms: Iterable[AtomicType]) -> tuple[Ref, ...]:
        refs: list[Ref] = []
        for atom in atoms:
            if isinstance(atom, Instance | Class | Function):
                scope = atom.scope if isinstance(atom, Function) else atom.cls
                if not scope.file.is_stub and not scope.owner.is_test:
                    refs.append(self._key_of(scope))
            elif type(atom) is Module and atom.location.files:
                refs.append(self._key_of(atom.location))
            elif isinstance(atom, Module | External):
                name = atom.name if isinstance(atom, External) else atom.location.name
                refs += [name] if self._is_imported(name) else []
        return tuple(dict.fromkeys(refs))


def _spelling(atom: AtomicType) -> str:
    """A union that a large cycle has made is in no fixed order."""
    return atom.cls.key if isinstance(atom, Instance | Class) else ""


def _added_to(module: Module) -> list[str]:
    """The names that files put into a module which any file may add to."""
    linkages = (
        each for file in module.program.files_of(module.location) for each in file.facts.linkages
    )
    split = (each.name.rpartition(".") for each in linkages)
    return sorted({name for around, _, name in split if around == module.location.name})


def _export(kind: Kind, symbol: Symbol | None) -> Export:
    return Export(kind, symbol.id, symbol.file.facts.path) if symbol else Export(kind)


def _is_variable(slot: ResolvedBinding) -> bool:
    """A method that only fills a field, as by `self.items[key] = x`, does not declare it."""
    binding = slot.binding
    is_declared = binding.definition >= 0 or binding.origin < 0
    return is_declared and not slot.declared
