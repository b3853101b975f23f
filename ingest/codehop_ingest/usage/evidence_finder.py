"""Scans one file's code for evidence of use: reflection, strings and unresolved names."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.resolve import (
    Class,
    File,
    Found,
    Function,
    Instance,
    Module,
    ResolvedBinding,
    ResolvedEdge,
    Resolver,
    Site,
    SiteKind,
    Symbol,
    Values,
    bindings_in,
    symbols_in,
)
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.dynamic_imports import plugin_folders
from codehop_ingest.usage.evidence import Affixes, Evidence
from codehop_ingest.usage.file_symbols import classes_in
from codehop_ingest.words import path_words, words_in_strings
from codehop_queries.model.implicit import Implicit

_PREFIX_TESTS = {"startswith", "startsWith", "HasPrefix"}
_SUFFIX_TESTS = {"endswith", "endsWith", "HasSuffix"}
_STRING_TYPES = ("str", "string", "String")


class EvidenceFinder:
    """One file's evidence. A name is looked up only if it is `wanted`: that of some symbol."""

    def __init__(
        self,
        resolver: Resolver,
        conventions: Conventions,
        file: File,
        wanted: Container[str],
        modules: Container[str],
    ) -> None:
        self.found = Evidence()
        self._searches_blindly = False
        self._listings: list[e.Expression] = []
        self._loaded: list[e.Expression] = []
        self._resolver, self._file = resolver, file
        self._conventions = conventions
        self._wanted, self._module_names = wanted, modules
        self._module_aliases: set[str] = set()
        self._strings: set[str] = set()
        self._affixes = Affixes()
        self._meant: dict[tuple[Values, str, int], Found] = {}
        self._looked_up: set[tuple[str, int]] = set()

    def run(self, sites: Iterable[Site]) -> Evidence:
        file, found = self._file, self.found
        for binding in file.facts.bindings:
            if binding.is_alias and binding.value is not None:
                self._alias(binding, binding.value)
        self._walk(list(_roots(file)))
        for text in self._strings:
            if " " not in text:
                self._affixes.add_constant(text)
                self._path(text)
        found.words = words_in_strings(self._strings) | path_words(self._strings)
        found.words.update(file.facts.unread_words)
        found.unread.update(file.facts.unread_names)
        inner = (each for each in file.symbols if each.parent and each.name in found.unread)
        self._add_uses([each for each in inner if each.name in self._wanted], Implicit.UNREAD_CODE)
        # Outside classes, a built name finds something only through a module that is searched.
        if self._searches_blindly:
            found.affixes = self._affixes
        else:
            found.member_affixes = self._affixes
        if self._loaded and self._searches_blindly:
            found.plugin_folders = plugin_folders(
                file, self._conventions, self._loaded, self._listings
            )
        self._check(sites)
        return found

    def _check(self, sites: Iterable[Site]) -> None:
        """Find the sites that name a symbol and made no edge, as where a declared type hides it."""
        wanted = self._wanted
        for site in sites:
            head = e.head_of(site.subject) if site.kind is SiteKind.CALL else site.subject
            if (type(head) is e.Name or type(head) is e.Member) and head.name in wanted:
                if site.kind is SiteKind.IMPORT or ResolvedEdge in map(type, site.outcomes):
                    continue
                meant = symbols_in(self._resolver.lookup(self._file, head))
                held = self._resolver.type_of(self._file, head)
                meant += filter(None, (it.scope.symbol for it in held if type(it) is Function))
                self._add_uses([each for each in meant if each.name in wanted], Implicit.UNRESOLVED)

    def _walk(self, pending: list[e.Expression | None]) -> None:
        """The hot loop: it sees every expression of the project."""
        # A test passes a module around to patch it, by a name that a string holds.
        wanted, aliases = self._wanted, () if self._file.facts.is_test else self._module_aliases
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
                if symbol := self._file.scopes[each.scope].symbol:
                    self.found.symbols.add((symbol, Implicit.CALLBACK))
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
        file, found = self._file, self.found
        if type(value) is e.Name or type(value) is e.Member:
            meant, written = self._resolver.lookup(file, value), {value.name, binding.name}
        else:
            meant, written = self._resolver.type_of(file, value), {binding.name}
        symbols = symbols_in(meant)
        found.imported.update(each for each in symbols if each.name in self._wanted)
        if _own_modules(meant):
            self._module_aliases.add(binding.name)
        elif not symbols and not any(map(_is_bound, meant)):
            # What seems to be external may be the project's own, found by a changed path.
            found.names |= written

    def _name(self, name: e.Name) -> None:
        if name.name in self._file.scopes[0].names or name.space == e.INJECTED:
            return
        if (name.name, name.scope) not in self._looked_up:
            self._looked_up.add((name.name, name.scope))
            meant = self._resolver.lookup(self._file, name)
            if not any(map(_is_bound, meant)) and not self._file.rules.is_builtin(name.name):
                self.found.names.add(name.name)

    def _member(self, member: e.Member) -> None:
        found, name = self.found, member.name
        if name in found.names:
            return
        receivers = self._resolver.type_of(self._file, member.base)
        if (key := (receivers, name, member.space)) not in self._meant:
            self._meant[key] = self._resolver.find_member(*key)
        meant = self._meant[key]
        if not meant or not all(map(_is_bound, meant)):
            if receivers and all(type(each) in (Instance, Class) for each in receivers):
                found.member_names.add((Implicit.UNRESOLVED, name))
            else:
                found.names.add(name)
        elif self._conventions.by_shape and not self._is_exact(member.base, receivers, meant):
            found.member_names.add((Implicit.SAME_NAME, name))

    def _is_exact(self, base: e.Expression, receivers: Values, meant: Found) -> bool:
        """Whether no other class's member can be what is meant, overrides aside."""
        if all(type(each) is Module for each in receivers):
            return True
        if type(base) is e.Self or type(base) is e.Super:
            # A subclass may put a method in the place of a field, and no edge shows that.
            scopes = [slot.declared for slot in bindings_in(meant)]
            return all(scope and scope.kind is ScopeKind.FUNCTION for scope in scopes)
        if type(base) is e.Name:
            slots = bindings_in(self._resolver.lookup(self._file, base))
            return bool(slots) and all(
                self._is_made_here(slot.home.file, slot.binding.value) for slot in slots
            )
        return self._is_made_here(self._file, base)

    def _is_made_here(self, file: File, value: e.Expression | None) -> bool:
        """Whether a value is a class, or a construction."""
        if type(value) is e.Call:
            made = self._resolver.type_of(file, value.callee)
            return bool(made) and all(type(each) is Class for each in made)
        return type(value) is e.Declared

    def _call(self, call: e.Call) -> None:
        callee, arguments = call.callee, call.arguments
        if type(callee) is not e.Name and type(callee) is not e.Member:
            return
        name, conventions = callee.name, self._conventions
        if name in conventions.own_reflectors and len(arguments) < 2:
            self.found.searched_files.add(self._file)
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
            self.found.computed_paths.add(shape)

    def _index(self, base: e.Expression, keys: tuple[e.Expression, ...]) -> None:
        if self._conventions.indexes_members and keys and type(keys[0]) is not e.Literal:
            self._search(base)

    def _search(self, target: e.Expression, depth: int = 0) -> None:
        """With a `depth`, the target may describe what is searched, as a `Class<T>` does."""
        values = self._resolver.type_of(self._file, target)
        self.found.searched_classes.update(classes_in(values, depth))
        self._as_value(target)
        if not values or not all(isinstance(each, Instance | Class | Module) for each in values):
            self._searches_blindly = True

    def _as_value(self, expression: e.Expression) -> None:
        """A module that is passed around may be asked for anything."""
        resolver = self._resolver
        if type(expression) is e.Member:  # That of a write is short-lived, so not for `type_of`.
            values = resolver.values_of(resolver.lookup(self._file, expression))
        else:
            values = resolver.type_of(self._file, expression)
        for module in _own_modules(values):
            self.found.searched_files.update(module.program.files_of(module.location))

    def _subclasses(self, base: e.Expression) -> None:
        descendants = self._resolver.subclasses
        for cls in classes_in(self._resolver.type_of(self._file, base), depth=0):
            self._add_uses([each.owner for each in descendants(cls)], Implicit.REGISTERED)

    def _add_uses(self, symbols: list[Symbol], reason: Implicit) -> None:
        self.found.symbols.update((symbol, reason) for symbol in symbols)


def _roots(file: File) -> Iterator[e.Expression | None]:
    """A file's expressions, less its imports and what only gives a function a name."""
    facts = file.facts
    for binding in (each for each in facts.bindings if not each.is_alias):
        yield None if file.declared_by(binding) else binding.value
        yield binding.annotation
    for statement in facts.statements:
        if type(statement.expression) is not e.Imported:
            yield statement.expression
    for store in facts.stores:
        if type(store.key) is e.Literal:
            yield from (e.Member(store.target, store.key.text), store.value)
        else:
            yield from (store.target, store.key, store.value)
    for own in facts.scopes:
        yield from (own.result, own.returns, own.metaclass, *own.bases)
        yield from (parameter.default for parameter in own.parameters)
    for decorator in (each for symbol in file.symbols for each in symbol.decorators):
        yield decorator.callee
        yield from (each for each in decorator.arguments if type(each) is not e.Declared)


def _own_modules(found: Found) -> list[Module]:
    return [each for each in found if type(each) is Module and not each.location.package]


def _is_bound(found: object) -> bool:
    """Whether a lookup ended at a declaration, in the project or in a stub."""
    return type(found) is ResolvedBinding or type(found) is Module
