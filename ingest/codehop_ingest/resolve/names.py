"""Looks names up through scopes, imports and modules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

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
from codehop_ingest.resolve.memo import Search
from codehop_ingest.resolve.program import Body, Unit, World
from codehop_ingest.resolve.reaching import local_binding, reaching
from codehop_ingest.resolve.values import (
    ANYTHING,
    Atom,
    Class,
    External,
    Found,
    Module,
    Slot,
    Values,
)
from codehop_ingest.resolve.wildcards import FEW_WILDCARDS, WildcardIndex, passes_on

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver

_CLASS, _EXTENSION, _BLOCK = ScopeKind.CLASS, ScopeKind.EXTENSION, ScopeKind.BLOCK


class Names:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._search: Search[Slot | Atom] = Search()
        self._binders: dict[Module, dict[str, list[Body]]] = {}
        self._wildcards = WildcardIndex(resolver)
        self._file_level: dict[Unit, dict[tuple[str, int], Found]] = defaultdict(dict)
        self._imported: dict[tuple[Unit, str], Values] = {}
        self._builtin_classes: dict[tuple[World, str], Body | None] = {}

    def lookup(self, unit: Unit, name: Name, space: int = 0) -> Found:
        """What a name means where it stands; nothing if it is not defined."""
        text, space, inner = name.name, space or name.space, unit.inner_names
        if inner is None or text in inner or name.scope < 0 or space == INJECTED:
            local = local_binding(unit, name)
            if local is not None and local.space & space:
                return (Slot(unit.bodies[local.scope], 0, text),)
            return self._lookup(unit, name, space)
        # Most names are the file's own, and mean the same wherever they stand once it binds them.
        bindings = unit.bodies[0].names.get(text)
        if bindings and not (len(bindings) == 1 and bindings[0].at <= name.at < bindings[0].end):
            return self._lookup(unit, name, space)
        known = self._file_level[unit]
        found = known.get((text, space))
        if found is None:
            found = self._lookup(unit, name, space)
            if self._search.is_idle and self._resolver.hierarchy.is_built:
                known[text, space] = found
        return found

    def _lookup(self, unit: Unit, name: Name, space: int) -> Found:
        text, rules = name.name, unit.rules
        if name.scope == PRELUDE:
            return self._in_prelude(unit.world, text, space) or (External(text),)
        start = body = unit.bodies[name.scope] if name.scope >= 0 else None
        in_closure = False
        while body is not None:
            is_class = body.kind is _CLASS or (body.kind is _EXTENSION and rules.implicit_receiver)
            if text in body.names:
                later = in_closure and rules.closures_see_later
                only_inside = is_class and (in_closure or rules.implicit_receiver)
                if found := self._bound(body, text, name.at, space, later, only_inside):
                    return found
            if is_class and (rules.implicit_receiver or space == INJECTED):
                receiver = self._resolver.hierarchy.self_of(body)
                if found := self._resolver.members.declared(receiver, text, space):
                    return found
            if body.wildcards and body.parent and (found := self._by_wildcard(body, text, space)):
                return found
            in_closure = in_closure or body.kind is not _BLOCK
            body = body.parent
        key = unit, text, space, start is None
        found = self._search.get(key, self._beyond_file, unit, text, space, start is not None)
        return found or self._outside(unit, start, text, space)

    def imported(self, unit: Unit, expression: Imported) -> Values:
        specifier = expression.specifier
        if unit.is_stub:
            return (Module(unit.world, Location(specifier, package=specifier)),)
        values = self._imported.get((unit, specifier))
        if values is None:
            location = unit.world.modules.locate(unit.facts.path, specifier)
            values = (Module(unit.world, location),) if location else ANYTHING
            self._imported[unit, specifier] = values
        return values

    def in_module(self, module: Module, name: str, space: int) -> Found:
        """A member of a module. An outside module has every member that is asked of it."""
        found = self.exported(module, name, space)
        world, location = module.world, module.location
        if found or space == INJECTED:
            return found
        if name == world.rules.default_export:
            return (module,)  # With nothing else in its place, a module stands for itself.
        if location.package:
            inner = Location(f"{location.name}.{name}", package=location.package)
            return (Module(world, inner) if world.units_of(inner) else External(inner.name),)
        child = world.modules.child(location, name)
        return (Module(world, child),) if child else self._from_outside_wildcard(module, name)

    def exported(self, module: Module, name: str, space: int) -> Found:
        """What a module's own files bind or pass on under a name."""
        return self._search.get((module, name, space), self._exported, module, name, space)

    def in_namespace(self, body: Body, name: str, space: int) -> Found:
        """What a scope shows to the outside under a name."""
        places = reaching(body.names.get(name, []), END - 1, space, Visible.INSIDE, later=False)
        found = self.followed([Slot(body, place, name) for place in places], space)
        return found or self._by_wildcard(body, name, space, hidden=Visible.INSIDE)

    def in_each_namespace(self, unit: Unit, name: str, space: int) -> Iterator[Found]:
        """All that a file sees under a name outside its classes, innermost namespace first."""
        for body in reversed(unit.bodies_of(ScopeKind.MODULE)[1:]):
            yield self._by_wildcard(body, name, space)
        ambient = unit.world.modules.ambient(unit.facts.path, space)
        found = [e for at in ambient for e in self.exported(Module(unit.world, at), name, space)]
        yield (*found, *self._by_wildcard(unit.bodies[0], name, space))
        yield self._in_prelude(unit.world, name, space)

    def followed(self, slots: list[Slot], space: int) -> Found:
        """Slots, with each alias replaced by what it stands for."""
        found: list[Slot | Atom] = []
        for slot in slots:
            if slot.binding.is_alias:
                found += self._search.get((slot, space), self._follow, slot, space)
            else:
                found.append(slot)
        return tuple(found) if len(found) < 2 else tuple(dict.fromkeys(found))

    def builtin_class(self, world: World, name: str) -> Body | None:
        key = world, name
        if key not in self._builtin_classes:
            slots = [each for each in self._in_prelude(world, name, TYPE) if type(each) is Slot]
            bodies = (slot.home.unit.declared_by(slot.binding) for slot in slots)
            self._builtin_classes[key] = next(filter(None, bodies), None)
        return self._builtin_classes[key]

    def _bound(
        self, body: Body, name: str, at: int, space: int, later: bool, only_inside: bool
    ) -> Found:
        bindings = body.names[name]
        places = reaching(bindings, at, space, Visible.OUTSIDE, later)
        if len(places) == 1 and not only_inside:
            slot = Slot(body, places[0], name)
            is_alias = bindings[places[0]].is_alias
            return (
                self._search.get((slot, space), self._follow, slot, space) if is_alias else (slot,)
            )
        if only_inside:
            places = [place for place in places if bindings[place].visible is Visible.INSIDE]
        return self.followed([Slot(body, place, name) for place in places], space)

    def _follow(self, slot: Slot, space: int) -> Found:
        unit, value, resolver = slot.home.unit, slot.binding.value, self._resolver
        if type(value) is Name:
            return self.lookup(unit, value, space & value.space)
        if type(value) is Member:
            bases = resolver.types.of(unit, value.base)
            shared = space & value.space
            return tuple(
                [each for base in bases for each in resolver.members.find(base, value.name, shared)]
            )
        return resolver.types.of(unit, value) if value and space != INJECTED else ()

    def _beyond_file(self, unit: Unit, name: str, space: int, with_wildcards: bool) -> Found:
        world = unit.world
        for location in () if unit.is_stub else world.modules.ambient(unit.facts.path, space):
            if found := self.in_module(Module(world, location), name, space):
                return found
        found = self._by_wildcard(unit.bodies[0], name, space) if with_wildcards else ()
        return found or self._in_prelude(world, name, space)

    def _outside(self, unit: Unit, start: Body | None, name: str, space: int) -> Found:
        """A name that nothing known binds is external if something unknown may bind it."""
        if space == INJECTED:
            return ()
        if unit.rules.is_builtin(name) or (space == TYPE and unit.rules.unbound_types_are_outside):
            return (External(name),)
        if unit.rules.members_look_like_types:
            return (External(name, certain=not space & VALUE),)
        body, is_type = start, space == TYPE or (space & TYPE and name[:1].isupper())
        while body is not None:
            if body.kind is ScopeKind.CLASS and unit.rules.implicit_receiver and not is_type:
                for base in self._resolver.hierarchy.outside_bases(body):
                    return (External(f"{base.name}.{name}"),) if type(base) is External else ()
            if found := self._outside_wildcard(body, name, space, Visible.OUTSIDE):
                return found
            body = body.parent
        return ()

    def _from_outside_wildcard(self, module: Module, name: str) -> Found:
        tops = [unit.bodies[0] for unit in module.world.units_of(module.location)]
        found = (self._outside_wildcard(top, name, ORDINARY, Visible.INSIDE) for top in tops)
        return next(filter(None, found), ())

    def _outside_wildcard(self, body: Body, name: str, space: int, hidden: Visible) -> Found:
        for wildcard in body.wildcards:
            if wildcard.visible is not hidden and wildcard.space & space:
                # A source that is an undefined name would be sought through its own wildcard.
                of = self._resolver.types.of
                for source in self._search.get(id(wildcard), of, body.unit, wildcard.source):
                    if type(source) is Module and source.location.package:
                        return (External(f"{source.location.name}.{name}"),)
                    if type(source) is External:
                        return (External(f"{source.name}.{name}"),)
        return ()

    def _in_prelude(self, world: World, name: str, space: int) -> Found:
        for stub in world.rules.prelude:
            if found := self.exported(Module(world, Location(stub, package=stub)), name, space):
                return found
        return ()

    def _exported(self, module: Module, name: str, space: int) -> Found:
        scopes = module.world.modules.scopes_binding(module.location, name, space)
        if scopes is not None:
            return self._in_open_module(module, scopes, name, space)
        if module not in self._binders:
            binders: dict[str, list[Body]] = defaultdict(list)
            self._binders[module] = binders
            for unit in module.world.units_of(module.location):
                top = unit.bodies[0]
                for bound in ("*",) if top.wildcards else top.names:
                    binders[bound].append(top)
        binders = self._binders[module]
        tops = (*binders.get(name, ()), *binders.get("*", ()))
        return tuple([each for top in tops for each in self.in_namespace(top, name, space)])

    def _in_open_module(
        self, module: Module, scopes: Sequence[tuple[str, int]], name: str, space: int
    ) -> Found:
        world = module.world
        bodies = [world.units[path].bodies[scope] for path, scope in scopes]
        found = [each for body in bodies for each in self.in_namespace(body, name, space)]
        child = None if found or not space & TYPE else world.modules.child(module.location, name)
        return (Module(world, child),) if child else tuple(dict.fromkeys(found))

    def _by_wildcard(
        self, body: Body, name: str, space: int, hidden: Visible = Visible.OUTSIDE
    ) -> Found:
        found: list[Slot | Atom] = []
        wildcards: Sequence[Wildcard] = body.wildcards
        if len(wildcards) > FEW_WILDCARDS:
            wildcards = self._wildcards.bringing(body, name)
        for wildcard in reversed(wildcards):
            if wildcard.visible is not hidden and wildcard.space & space:
                if hidden is Visible.INSIDE and not passes_on(body, wildcard, space):
                    continue
                key = id(wildcard)
                for source in self._search.get(
                    key, self._resolver.types.of, body.unit, wildcard.source
                ):
                    found += self._offered(source, name, space & wildcard.space)
            # Where bindings have an order, the last wildcard wins. Elsewhere they add up.
            rules = body.unit.rules
            if found and not rules.overloads_by_type and not rules.wildcards_add_up:
                break
        return tuple(dict.fromkeys(found))

    def _offered(self, source: Slot | Atom, name: str, space: int) -> Found:
        """What a wildcard takes from one source."""
        if type(source) is Class:
            return self._resolver.members.declared(source, name, space)
        if type(source) is not Module:
            return ()
        units = source.world.units_of(source.location)
        public = units[0].facts.public if units and space != INJECTED else None
        if public is not None:
            return self.in_module(source, name, space) if name in public else ()
        is_offered = space == INJECTED or source.world.rules.in_wildcard(name)
        return self.exported(source, name, space) if is_offered else ()
