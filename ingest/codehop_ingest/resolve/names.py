"""Finds the binding that a bare name refers to, through scopes, imports and modules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from codehop_ingest.expressions import (
    END,
    INJECTED,
    ORDINARY,
    PRELUDE,
    TYPE,
    VALUE,
    Imported,
    Member,
    Name,
)
from codehop_ingest.facts import ScopeKind, Visible, Wildcard
from codehop_ingest.language import Location
from codehop_ingest.resolve.memo import SearchCache
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Program, Scope
from codehop_ingest.resolve.reaching_definitions import local_binding, reaching
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    External,
    Found,
    Module,
    ResolvedBinding,
    Values,
    bindings_in,
)
from codehop_ingest.resolve.wildcards import FEW_WILDCARDS, passes_on

_CLASS, _EXTENSION, _BLOCK = ScopeKind.CLASS, ScopeKind.EXTENSION, ScopeKind.BLOCK


class NameLookup(Part):
    def __post_init__(self) -> None:
        self._search: SearchCache[ResolvedBinding | AtomicType] = SearchCache()
        self._file_level: dict[File, dict[tuple[str, int], Found]] = defaultdict(dict)
        self.builtin_class = cache(self._builtin_class)
        self.module = cache(_module)

    def lookup(self, file: File, name: Name, space: int = 0) -> Found:
        """What a name means where it stands; nothing if it is not defined."""
        text, space, inner = name.name, space or name.space, file.inner_names
        if inner is None or text in inner or name.scope < 0 or space == INJECTED:
            local = local_binding(file, name)
            if local is not None and local.space & space:
                return (ResolvedBinding(file.scopes[local.scope], 0, text),)
            return self._lookup(file, name, space)
        # Most names are the file's own, and mean the same wherever they stand once it binds them.
        bindings = file.scopes[0].names.get(text)
        if bindings and not (len(bindings) == 1 and bindings[0].at <= name.at < bindings[0].end):
            return self._lookup(file, name, space)
        known = self._file_level[file]
        found = known.get((text, space))
        if found is None:
            found = self._lookup(file, name, space)
            if self._search.is_idle and self._engine.hierarchy.is_built:
                known[text, space] = found
        return found

    def _lookup(self, file: File, name: Name, space: int) -> Found:
        text, rules = name.name, file.rules
        if name.scope == PRELUDE:
            return self._in_prelude(file.program, text, space) or (External(text),)
        start = scope = file.scopes[name.scope] if name.scope >= 0 else None
        in_closure = False
        while scope is not None:
            is_class = scope.kind is _CLASS or (
                scope.kind is _EXTENSION and rules.implicit_receiver
            )
            if text in scope.names:
                later = in_closure and rules.closures_see_later
                only_inside = is_class and (in_closure or rules.implicit_receiver)
                if found := self._bound(scope, text, name.at, space, later, only_inside):
                    return found
            if is_class and (rules.implicit_receiver or space == INJECTED):
                receiver = self._engine.hierarchy.self_of(scope)
                if found := self._engine.members.declared(receiver, text, space):
                    return found
            has_wildcards = scope.wildcards and scope.parent
            if has_wildcards and (found := self._by_wildcard(scope, text, space)):
                return found
            in_closure = in_closure or scope.kind is not _BLOCK
            scope = scope.parent
        key = file, text, space, start is None
        found = self._search.get(key, self._beyond_file, file, text, space, start is not None)
        return found or self._external(file, start, text, space)

    def in_module(self, module: Module, name: str, space: int) -> Found:
        """A member of a module. An external module has every member that is asked of it."""
        found = self.exported(module, name, space)
        program, location = module.program, module.location
        if found or space == INJECTED:
            return found
        if name == program.rules.default_export:
            return (module,)  # With nothing else in its place, a module stands for itself.
        if location.package:
            inner = Location(f"{location.name}.{name}", package=location.package)
            return (Module(program, inner) if program.files_of(inner) else External(inner.name),)
        child = program.modules.child(location, name)
        return (Module(program, child),) if child else self._from_external_wildcard(module, name)

    def exported(self, module: Module, name: str, space: int) -> Found:
        """What a module's own files bind or re-export under a name."""
        return self._search.get((module, name, space), self._exported, module, name, space)

    def in_namespace(self, scope: Scope, name: str, space: int) -> Found:
        """What other code finds under a name in a module or a namespace."""
        places = reaching(scope.names.get(name, []), END - 1, space, Visible.INSIDE, later=False)
        found = self.follow_aliases(
            [ResolvedBinding(scope, place, name) for place in places], space
        )
        return found or self._by_wildcard(scope, name, space, hidden=Visible.INSIDE)

    def in_each_namespace(self, file: File, name: str, space: int) -> Iterator[Found]:
        """All that a file sees under a name outside its classes, innermost namespace first."""
        for scope in reversed(file.scopes_of(ScopeKind.MODULE)[1:]):
            yield self._by_wildcard(scope, name, space)
        ambient = file.program.modules.ambient(file.facts.path, space)
        file.seen.update(Module(file.program, each) for each in ambient)
        found = [e for at in ambient for e in self.exported(Module(file.program, at), name, space)]
        yield (*found, *self._by_wildcard(file.scopes[0], name, space))
        yield self._in_prelude(file.program, name, space)

    def follow_aliases(self, bindings: list[ResolvedBinding], space: int) -> Found:
        """Bindings, with each import or other alias replaced by what it refers to."""
        found: list[ResolvedBinding | AtomicType] = []
        for resolved in bindings:
            if resolved.binding.is_alias:
                found += self._search.get((resolved, space), self._follow, resolved, space)
            else:
                found.append(resolved)
        return tuple(found) if len(found) < 2 else tuple(dict.fromkeys(found))

    def _builtin_class(self, program: Program, name: str) -> Scope | None:
        scopes = (each.declared for each in bindings_in(self._in_prelude(program, name, TYPE)))
        return next(filter(None, scopes), None)

    def _bound(
        self, scope: Scope, name: str, at: int, space: int, later: bool, only_inside: bool
    ) -> Found:
        bindings = scope.names[name]
        places = reaching(bindings, at, space, Visible.OUTSIDE, later)
        if len(places) == 1 and not only_inside:
            only = ResolvedBinding(scope, places[0], name)
            if bindings[places[0]].is_alias:
                return self._search.get((only, space), self._follow, only, space)
            return (only,)
        if only_inside:
            places = [place for place in places if bindings[place].visible is Visible.INSIDE]
        return self.follow_aliases([ResolvedBinding(scope, place, name) for place in places], space)

    def _follow(self, resolved: ResolvedBinding, space: int) -> Found:
        file, value, engine = resolved.home.file, resolved.binding.value, self._engine
        if type(value) is Name:
            return self.lookup(file, value, space & value.space)
        if type(value) is Member:
            bases = engine.types.of(file, value.base)
            if type(value.base) is Imported:
                file.taken[id(value.base)] = value.name
            shared = space & value.space
            return tuple(
                [each for base in bases for each in engine.members.find(base, value.name, shared)]
            )
        return engine.types.of(file, value) if value and space != INJECTED else ()

    def _beyond_file(self, file: File, name: str, space: int, with_wildcards: bool) -> Found:
        program = file.program
        for location in () if file.is_stub else program.modules.ambient(file.facts.path, space):
            file.seen.add(module := Module(program, location))
            if found := self.in_module(module, name, space):
                return found
        found = self._by_wildcard(file.scopes[0], name, space) if with_wildcards else ()
        return found or self._in_prelude(program, name, space)

    def _external(self, file: File, start: Scope | None, name: str, space: int) -> Found:
        """A name that nothing known binds is external if something unknown may bind it."""
        if space == INJECTED:
            return ()
        if file.rules.is_builtin(name) or (space == TYPE and file.rules.unbound_types_are_external):
            return (External(name),)
        if file.rules.members_look_like_types:
            return (External(name, certain=not space & VALUE),)
        scope, is_type = start, space == TYPE or (space & TYPE and name[:1].isupper())
        while scope is not None:
            if scope.kind is ScopeKind.CLASS and file.rules.implicit_receiver and not is_type:
                for base in self._engine.hierarchy.external_bases(scope):
                    return (External(f"{base.name}.{name}"),) if type(base) is External else ()
            if found := self._external_wildcard(scope, name, space, Visible.OUTSIDE):
                return found
            scope = scope.parent
        return ()

    def _from_external_wildcard(self, module: Module, name: str) -> Found:
        tops = [file.scopes[0] for file in module.program.files_of(module.location)]
        found = (self._external_wildcard(top, name, ORDINARY, Visible.INSIDE) for top in tops)
        return next(filter(None, found), ())

    def _external_wildcard(self, scope: Scope, name: str, space: int, hidden: Visible) -> Found:
        for wildcard in scope.wildcards:
            if wildcard.visible is not hidden and wildcard.space & space:
                for source in self._sources(scope, wildcard):
                    if type(source) is Module and source.location.package:
                        return (External(f"{source.location.name}.{name}"),)
                    if type(source) is External:
                        return (External(f"{source.name}.{name}"),)
        return ()

    def _in_prelude(self, program: Program, name: str, space: int) -> Found:
        for stub in program.rules.prelude:
            if found := self.exported(Module(program, Location(stub, package=stub)), name, space):
                return found
        return ()

    def _exported(self, module: Module, name: str, space: int) -> Found:
        scopes = module.program.modules.scopes_binding(module.location, name, space)
        if scopes is not None:
            return self._in_open_module(module, scopes, name, space)
        binders = self._engine.binders(module)
        tops = (*binders.get(name, ()), *binders.get("*", ()))
        return tuple([each for top in tops for each in self.in_namespace(top, name, space)])

    def _in_open_module(
        self, module: Module, places: Sequence[tuple[str, int]], name: str, space: int
    ) -> Found:
        program = module.program
        scopes = [program.files[path].scopes[index] for path, index in places]
        found = [each for scope in scopes for each in self.in_namespace(scope, name, space)]
        child = None if found or not space & TYPE else program.modules.child(module.location, name)
        return (Module(program, child),) if child else tuple(dict.fromkeys(found))

    def _by_wildcard(
        self, scope: Scope, name: str, space: int, hidden: Visible = Visible.OUTSIDE
    ) -> Found:
        found: list[ResolvedBinding | AtomicType] = []
        wildcards: Sequence[Wildcard] = scope.wildcards
        if len(wildcards) > FEW_WILDCARDS:
            wildcards = self._engine.wildcards.bringing(scope, name)
        for wildcard in reversed(wildcards):
            if wildcard.visible is not hidden and wildcard.space & space:
                if hidden is Visible.INSIDE and not passes_on(scope, wildcard, space):
                    continue
                for source in self._sources(scope, wildcard):
                    found += self._offered(source, name, space & wildcard.space)
            if found and not scope.file.rules.wildcards.add_up:
                break
        return tuple(dict.fromkeys(found))

    def _sources(self, scope: Scope, wildcard: Wildcard) -> Found:
        # A source that is an undefined name would be sought through its own wildcard.
        return self._search.get(id(wildcard), self._engine.types.of, scope.file, wildcard.source)

    def _offered(self, source: ResolvedBinding | AtomicType, name: str, space: int) -> Found:
        """What a wildcard takes from one source."""
        if type(source) is Class:
            return self._engine.members.declared(source, name, space)
        if type(source) is not Module:
            return ()
        files = source.program.files_of(source.location)
        public = files[0].facts.public if files and space != INJECTED else None
        if public is not None:
            return self.in_module(source, name, space) if name in public else ()
        is_offered = space == INJECTED or source.program.rules.wildcards.takes(name)
        return self.exported(source, name, space) if is_offered else ()


def _module(file: File, specifier: str) -> Values:
    """What an import's specifier means. All that a stub imports is external."""
    if file.is_stub:
        return (Module(file.program, Location(specifier, package=specifier)),)
    location = file.program.modules.locate(file.facts.path, specifier)
    return (Module(file.program, location),) if location else ANYTHING


def binders_of(module: Module) -> dict[str, list[Scope]]:
    """The top scopes of a module's files by the names they bind, or under "*" if that is any."""
    binders = defaultdict(list)
    for file in module.program.files_of(module.location):
        top = file.scopes[0]
        for bound in ("*",) if top.wildcards else top.names:
            binders[bound].append(top)
    return binders
