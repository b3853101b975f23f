"""Searches files' facts for mentions."""

from __future__ import annotations

from collections.abc import Iterator

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.link.implicit.catalog import Catalog, classes_in
from codehop_ingest.link.implicit.loading import at_computed_path, plugins_of
from codehop_ingest.link.implicit.mentions import Affixes, Mentions
from codehop_ingest.resolve.program import Symbol, Unit
from codehop_ingest.resolve.references import symbols_in
from codehop_ingest.resolve.values import Class, Found, Instance, Module, Slot, Values
from codehop_queries.implicit import Implicit

_PREFIX_TESTS = {"startswith", "startsWith", "HasPrefix"}
_SUFFIX_TESTS = {"endswith", "endsWith", "HasSuffix"}
_STRING_TYPES = ("str", "string", "String")


def mentions_in(catalog: Catalog, units: list[Unit]) -> Mentions:
    """Lookups cost time, so a name is looked up only if a symbol of that name has no mark yet."""
    found = Mentions()
    wanted = {each.name for each in catalog.entries.keys() - catalog.marked}
    modules = {part for unit in catalog.units for part in unit.name.split(".")}
    for unit in units:
        _Search(catalog, unit, found, wanted, modules).run()
    return found


class _Search:
    """One file's mentions."""

    def __init__(
        self, catalog: Catalog, unit: Unit, found: Mentions, wanted: set[str], modules: set[str]
    ) -> None:
        self._catalog, self._unit, self._found = catalog, unit, found
        self._types, self._conventions = catalog.resolver.types, catalog.conventions
        self._wanted, self._module_names = wanted, modules
        self._module_aliases: set[str] = set()
        self._strings: set[str] = set()
        self._affixes = Affixes()
        self._searches_blindly = False
        self._listings: list[e.Expression] = []
        self._loaded: list[e.Expression] = []
        self._looked_up: set[tuple[str, int]] = set()

    def run(self) -> None:
        facts, found = self._unit.facts, self._found
        for binding in facts.bindings:
            if binding.is_alias and binding.value is not None:
                self._alias(binding, binding.value)
        pending = list(_roots(self._unit))
        for store in facts.stores:
            if type(store.key) is e.Literal:
                pending += (e.Member(store.target, store.key.text), store.value)
            else:
                pending += (store.target, store.key, store.value)
        self._walk(pending)
        for text in self._strings:
            if " " not in text:
                self._affixes.add_constant(text)
                self._path(text)
        found.strings |= self._strings
        if self._loaded and self._searches_blindly:
            for plugin in plugins_of(self._catalog, self._unit, self._loaded, self._listings):
                self._search_file(plugin)
        # Outside classes, a built name finds something only through a module that is searched.
        (found.affixes if self._searches_blindly else found.member_affixes).update(self._affixes)

    def _walk(self, pending: list[e.Expression | None]) -> None:
        """The hot loop: it sees every expression of the project."""
        # A test hands a module around to patch it, by a name that a string holds.
        wanted, aliases = self._wanted, () if self._unit.facts.is_test else self._module_aliases
        while pending:
            each = pending.pop()
            if type(each) is e.Name:
                if each.name in wanted:
                    self._name(each)
                if each.name in aliases:
                    self._as_value(each)
            elif type(each) is e.Literal:
                if each.type in _STRING_TYPES:
                    self._strings.add(each.text)
            elif type(each) is e.Member:
                if each.name in self._module_names and aliases:
                    self._as_value(each)
                self._chain(each, pending)
            elif type(each) is e.Call:
                self._call(each)
                pending += each.arguments
                if type(each.callee) is e.Member:
                    self._chain(each.callee, pending)
                else:
                    pending.append(each.callee)
            elif type(each) is e.Imported:
                self._as_value(each)
            elif type(each) is e.Declared:
                if symbol := self._unit.bodies[each.scope].symbol:
                    self._found.symbols.add((symbol, Implicit.CALLBACK))
            elif each is not None:
                self._other(each)
                pending += e.parts_of(each)[self._is_write_to_own_table(each) :]

    def _chain(self, member: e.Member, pending: list[e.Expression | None]) -> None:
        """`a.b.c`, in which a module on the way is not used as a value."""
        each: e.Expression = member
        while type(each) is e.Member:
            if each.name in self._wanted:
                self._member(each)
            if each.name == self._conventions.subclass_list:
                self._subclasses(each.base)
            elif each.name in self._conventions.member_tables:
                self._search(each.base, depth=1)
            each = each.base
        if type(each) is e.Name:
            if each.name in self._wanted:
                self._name(each)
        elif type(each) is not e.Imported:
            pending.append(each)

    def _alias(self, binding: Binding, value: e.Expression) -> None:
        unit, found = self._unit, self._found
        if type(value) is e.Name or type(value) is e.Member:
            meant, spelled = self._types.found(unit, value), {value.name, binding.name}
        else:
            meant, spelled = self._types.of(unit, value), {binding.name}
        symbols = symbols_in(meant)
        self._mark([each for each in symbols if self._is_left_unused(each)], Implicit.IMPORTED)
        if _own_modules(meant):
            self._module_aliases.add(binding.name)
        elif not symbols and not _is_from_stub(meant):
            # What seems to come from outside may be the project's own, found by a changed path.
            found.names |= spelled

    def _is_left_unused(self, symbol: Symbol) -> bool:
        unit, edges = self._unit, self._catalog.linking.edges
        return symbol.name in self._wanted and not any(
            (kind, user.id, symbol.id) in edges
            for user in (unit.file, *unit.symbols)
            for kind in ("CALLS", "REFERENCES", "INHERITS")
        )

    def _name(self, name: e.Name) -> None:
        if name.name in self._unit.bodies[0].names or name.space == e.INJECTED:
            return
        if (name.name, name.scope) not in self._looked_up:
            self._looked_up.add((name.name, name.scope))
            meant = self._types.found(self._unit, name)
            is_bound = any((type(each) is Slot or type(each) is Module) for each in meant)
            if not is_bound and not self._unit.rules.is_builtin(name.name):
                self._found.names.add(name.name)

    def _member(self, member: e.Member) -> None:
        found, name = self._found, member.name
        if name in found.names:
            return
        receivers = self._types.of(self._unit, member.base)
        meant = self._catalog.resolver.members.find_on(receivers, name, member.space)
        if not meant or not all((type(each) is Slot or type(each) is Module) for each in meant):
            on_objects = receivers and all(
                (type(each) is Instance or type(each) is Class) for each in receivers
            )
            (found.member_names[Implicit.UNRESOLVED] if on_objects else found.names).add(name)
        elif self._conventions.by_shape and not self._is_exact(member.base, receivers, meant):
            found.member_names[Implicit.SAME_NAME].add(name)

    def _is_exact(self, base: e.Expression, receivers: Values, meant: Found) -> bool:
        """Whether no other class's member can be what is meant, overrides aside."""
        if all(type(each) is Module for each in receivers):
            return True
        slots = [each for each in meant if type(each) is Slot]
        bodies = [slot.home.unit.declared_by(slot.binding) for slot in slots]
        if type(base) is e.Self or type(base) is e.Super:
            # A subclass may put a method in the place of a field, and no edge shows that.
            return all(body and body.kind is ScopeKind.FUNCTION for body in bodies)
        if type(base) is e.Name:
            slots = [each for each in self._types.found(self._unit, base) if type(each) is Slot]
            return bool(slots) and all(
                self._is_made_here(slot.home.unit, slot.binding.value) for slot in slots
            )
        return self._is_made_here(self._unit, base)

    def _is_made_here(self, unit: Unit, value: e.Expression | None) -> bool:
        """Whether a value is a class, or a construction."""
        if type(value) is e.Call:
            made = self._types.of(unit, value.callee)
            return bool(made) and all(type(each) is Class for each in made)
        return type(value) is e.Declared

    def _call(self, call: e.Call) -> None:
        callee, arguments = call.callee, call.arguments
        if type(callee) is not e.Name and type(callee) is not e.Member:
            return
        name, conventions = callee.name, self._conventions
        if name in conventions.own_reflectors and len(arguments) < 2:
            self._search_file(self._unit)
        elif name in conventions.reflectors and arguments:
            if len(arguments) < 2 or type(arguments[1]) is not e.Literal:
                self._search(arguments[0])
        elif name in conventions.loaders:
            self._loaded += arguments[:1]
        elif name in conventions.listers:
            self._listings.append(call)
        elif name in conventions.finders:
            self._searches_blindly = True
        elif arguments and type(last := arguments[-1]) is e.Literal:
            if name in _PREFIX_TESTS:
                self._affixes.add(last.text + "\0")
            elif name in _SUFFIX_TESTS:
                self._affixes.add("\0" + last.text)

    def _other(self, expression: e.Expression) -> None:
        if type(expression) is e.Unknown and expression.type in _STRING_TYPES:
            self._concatenation(expression.parts)
        elif type(expression) is e.Element and expression.arguments:
            if expression.protocol != "index":
                self._concatenation((expression.base, *expression.arguments))
            else:
                self._index(expression.base, expression.arguments)
        elif type(expression) is e.Apply:
            self._index(expression.base, expression.arguments)

    def _is_write_to_own_table(self, expression: e.Expression) -> bool:
        """`globals()[name] = value` defines a name, and finds none."""
        if type(expression) is not e.Element or expression.protocol != "__setitem__":
            return False
        table = expression.base.callee if type(expression.base) is e.Call else None
        return type(table) is e.Name and table.name in self._conventions.own_reflectors

    def _concatenation(self, parts: tuple[e.Expression, ...]) -> None:
        shape = "".join([part.text if type(part) is e.Literal else "\0" for part in parts])
        self._affixes.add(shape)
        self._path(shape)

    def _path(self, shape: str) -> None:
        is_relative = self._conventions.imports_paths and shape.startswith(("./", "../"))
        if is_relative and ("\0" in shape or "*" in shape):
            for unit in at_computed_path(self._catalog, self._unit, shape):
                self._search_file(unit)

    def _index(self, base: e.Expression, keys: tuple[e.Expression, ...]) -> None:
        if self._conventions.indexes_members and keys and type(keys[0]) is not e.Literal:
            self._search(base)

    def _search(self, target: e.Expression, depth: int = 0) -> None:
        """With a `depth`, the target may describe what is searched, as a `Class<T>` does."""
        values = self._types.of(self._unit, target)
        self._found.searched_classes.update(classes_in(values, depth))
        self._as_value(target)
        if not values or not all(isinstance(each, Instance | Class | Module) for each in values):
            self._searches_blindly = True

    def _as_value(self, expression: e.Expression) -> None:
        """A module that is passed around may be asked for anything."""
        for module in _own_modules(self._types.of(self._unit, expression)):
            for unit in module.world.units_of(module.location):
                self._search_file(unit)

    def _search_file(self, unit: Unit) -> None:
        if not unit.facts.is_test:
            own = [entry.symbol for entry in self._catalog.top_level(unit)]
            self._mark([*own, *self._catalog.offered_by(unit)], Implicit.REFLECTION)

    def _subclasses(self, base: e.Expression) -> None:
        descendants = self._catalog.resolver.hierarchy.descendants
        for cls in classes_in(self._types.of(self._unit, base), depth=0):
            self._mark([each.owner for each in descendants(cls)], Implicit.REGISTERED)

    def _mark(self, symbols: list[Symbol], reason: Implicit) -> None:
        self._found.symbols.update((symbol, reason) for symbol in symbols)


def _roots(unit: Unit) -> Iterator[e.Expression | None]:
    """A file's expressions, less its imports, its stores, and what only gives a function a name."""
    facts = unit.facts
    for binding in facts.bindings:
        if not binding.is_alias:
            yield None if unit.declared_by(binding) else binding.value
            yield binding.annotation
    yield from (
        each.expression for each in facts.statements if type(each.expression) is not e.Imported
    )
    for scope in facts.scopes:
        yield from (scope.result, scope.returns, scope.metaclass, *scope.bases)
        yield from (parameter.default for parameter in scope.parameters)
    for decorator in (each for definition in facts.definitions for each in definition.decorators):
        yield decorator.callee
        yield from (each for each in decorator.arguments if type(each) is not e.Declared)


def _own_modules(found: Found) -> list[Module]:
    return [each for each in found if type(each) is Module and not each.location.package]


def _is_from_stub(found: Found) -> bool:
    return any((type(each) is Slot or type(each) is Module) for each in found)
