"""Lists the calls, reads and subclasses of imported external names, which a project may provide."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, partial

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.spec import Packaging
from codehop_ingest.crossrepo.type_names import accepted_as, parameter_types
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    Class,
    External,
    ExternalImport,
    File,
    Instance,
    Module,
    Program,
    ResolvedBinding,
    ResolvedEdge,
    Scope,
    Site,
    SiteKind,
    Symbol,
    as_external,
    bindings_in,
)
from codehop_queries.model.interface import ImportUse, MethodSet, UseKind

_ANY_KEY = ""
_LONGEST_CHAIN = 24
_CALL, _DECORATE, _READ = SiteKind.CALL, SiteKind.DECORATE, SiteKind.READ


def post_imported(builder: GraphBuilder, file: File, packaging: Packaging) -> None:
    """The keys of the external packages that a file imports, and another project may provide."""
    imported = {packaging.key(use.names[0]) for use in ImportUses(builder, file, packaging).imports}
    keys = sorted(key for key in imported if key and not packaging.is_standard(key))
    builder.write(f"packages {file.program.name}", keys)
    builder.post(f"imported {file.program.name}", [*keys, _ANY_KEY] if keys else [])


def may_be_provided(
    builder: GraphBuilder, program: Program, packaging: Packaging, name: str
) -> bool:
    """Whether an external name may lead into another project."""
    key = packaging.key(name)
    return key != _ANY_KEY and builder.has(f"imported {program.name}", key)


class ImportUses:
    """Those of one file."""

    def __init__(self, builder: GraphBuilder, file: File, packaging: Packaging) -> None:
        self._builder, self._resolver = builder, builder.resolver
        self._file, self._program, self._packaging = file, file.program, packaging
        self._key = packaging.key
        self._namespaces = cache(partial(packaging.namespaces, builder))
        self._external_bases = cache(self._imported_bases)
        self.is_imported = cache(partial(may_be_provided, builder, file.program, packaging))
        self._sites, importing = builder.sites_in(file), SiteKind.IMPORT
        self.imports = [
            use
            for site in self._sites
            if site.kind is importing and ExternalImport in map(type, site.outcomes)
            for use in self._import(site)
        ]

    def uses(self) -> list[ImportUse]:
        if not self._has_any():
            return []
        uses = [use for use in self.imports if self.is_imported(use.names[0])]
        for site in self._sites:
            uses += self._of_site(site)
        return in_order([*uses, *self._of_classes()])

    def _has_any(self) -> bool:
        return self._builder.has(f"imported {self._program.name}", _ANY_KEY)

    def method_sets(self) -> list[MethodSet]:
        if not (self._packaging.implicit_interfaces and self._has_any()):
            return []
        method_sets, resolver = [], self._resolver
        for cls in self._file.scopes_of(ScopeKind.CLASS):
            fields_only = resolver.field_only_bases(cls)
            methods = {
                name: (scope.symbol.id, parameter_types(self._resolver, scope))
                for ancestor in reversed(resolver.mro(cls))
                if ancestor not in fields_only
                for name, scope in self._resolver.methods(ancestor)
                if scope.symbol and not scope.file.is_stub
            }
            if methods and cls.symbol and not cls.flags & Flag.INTERFACE:
                method_sets.append(MethodSet(cls.symbol.id, _line(cls.symbol), methods))
        return method_sets

    def _import(self, site: Site) -> Iterator[ImportUse]:
        """The module, and each member on the way to what is imported."""
        root, members = e.member_path(site.subject)
        assert type(root) is e.Imported
        least = 0 if self._packaging.imports_whole_packages or not members else 1
        for module in self._resolver.type_of(site.owner.file, root):
            if type(module) is Module:
                for count in range(least, len(members) + 1):
                    name = ".".join([module.location.name, *members[:count]])
                    yield ImportUse(UseKind.IMPORT, site.owner.id, (name,), root.line)

    def _of_classes(self) -> Iterator[ImportUse]:
        resolver, rules = self._resolver, self._program.rules
        for cls in self._file.scopes_of(ScopeKind.CLASS):
            if cls.flags & Flag.FIELDS_ONLY or not (bases := self._external_bases(cls)):
                continue
            direct = map(as_external, resolver.bases(cls) if cls.symbol else ())
            for base in self._imported(cls.file, direct):
                yield ImportUse(UseKind.INHERIT, cls.owner.id, (base,), _line(cls.owner))
            for name, method in self._resolver.methods(cls):
                is_fixed = method.flags & (Flag.CONSTRUCTOR | Flag.FINAL | Flag.STATIC)
                if (
                    method.symbol
                    and not is_fixed
                    and not self._builder.overridden(method.symbol.id)
                ):
                    types = parameter_types(resolver, method) if rules.overloads.by_type else None
                    for base in bases:
                        yield ImportUse(
                            UseKind.OVERRIDE, method.symbol.id, (f"{base}.{name}",), 0, types
                        )

    def _of_site(self, site: Site) -> Iterable[ImportUse]:
        use, owner, subject = site.kind, site.owner, site.subject
        if use is _CALL:
            return self._call(owner, subject)
        if use is _DECORATE:
            return self._read(owner, e.head_of(subject), subject.line)
        if ResolvedEdge in map(type, site.outcomes):
            return ()
        if use is _READ:
            return self._read(owner, subject, subject.line)
        if use is SiteKind.WRITE and type(subject.key) is e.Literal:
            return self._read(owner, e.Member(subject.target, subject.key.text), subject.line)
        return ()

    def _read(self, owner: Symbol, expression: e.Expression, line: int) -> Iterator[ImportUse]:
        if type(expression) is e.Name or type(expression) is e.Member:
            found = self._resolver.lookup(owner.file, expression)
            for atom in map(as_external, found):
                if type(atom) is External and (names := self._names(owner.file, expression, atom)):
                    yield ImportUse(UseKind.REFERENCE, owner.id, names, line)

    def _call(self, owner: Symbol, call: e.Call) -> Iterator[ImportUse]:
        file, callee = owner.file, call.callee
        for target in self._resolver.call_targets(file, call):
            made = as_external(target.callee)
            if type(made) is External and not target.is_passed:
                use, names = _use_of(call), self._names(file, callee, made)
            elif type(made) is Class and not target.constructors and not made.cls.file.is_stub:
                use, names = UseKind.CONSTRUCTOR, self._external_bases(made.cls)
            else:
                continue
            if names and use is UseKind.CALL and self._is_instance(file, callee, names[0]):
                member = f".{file.rules.call_member}"
                names = tuple(each.removesuffix(member) + member for each in names if member[1:])
            if names:
                yield ImportUse(use, owner.id, names, call.line, self._arguments(file, call))

    def _is_instance(self, file: File, callee: e.Expression, name: str) -> bool:
        """Whether a callee is what a call gave, which may have the name of what was called."""
        if name.endswith(("()", "[]")) or type(callee) is e.Call:
            return True
        if type(callee) is not e.Name and type(callee) is not e.Member:
            return False
        bindings = [each.binding for each in bindings_in(self._resolver.lookup(file, callee))]
        return any(type(each.value) is e.Call or each.annotation is not None for each in bindings)

    def _arguments(self, file: File, call: e.Call) -> tuple[str, ...] | None:
        if not file.rules.overloads.by_type:
            return None
        types = (self._resolver.type_of(file, each) for each in call.arguments)
        return tuple(" ".join(accepted_as(self._resolver, each)) for each in types)

    def _names(self, file: File, expression: e.Expression, external: External) -> tuple[str, ...]:
        """The names that an external thing may have, the likeliest first."""
        names = [*self._imported(file, [external])]
        if type(expression) is e.Member:
            # An inherited member is named after the first external base, which need not have it.
            for atom in self._resolver.type_of(file, expression.base):
                if (type(atom) is Instance or type(atom) is Class) and not atom.cls.file.is_stub:
                    bases = self._external_bases(atom.cls)
                    names += [f"{base}.{expression.name}" for base in bases]
        if not names and not external.certain:
            names += filter(None, [self._chain_name(file, expression, _LONGEST_CHAIN)])
        return tuple(dict.fromkeys(names))

    def _chain_name(self, file: File, expression: e.Expression, depth: int) -> str:
        """The whole name of a chain of calls, of which the resolver keeps only the end."""
        if type(expression) is e.Member:
            # `type_of` caches by identity, and a write's member is a short-lived object.
            values = self._resolver.values_of(self._resolver.lookup(file, expression))
        else:
            values = self._resolver.type_of(file, expression)
        if not depth or External not in map(type, values):
            return ""
        if whole := self._imported(file, values):
            return whole[0]
        start, step = "", ""
        if type(expression) is e.Call:
            start, step = self._chain_name(file, expression.callee, depth - 1), "()"
        elif type(expression) is e.Name or type(expression) is e.Member:
            slot = next(iter(self._resolver.lookup(file, expression)), None)
            if type(slot) is ResolvedBinding and slot.binding.value is not None:
                self._resolver.depend_on(slot.home.file, slot.binding.value)
                start = self._chain_name(slot.home.file, slot.binding.value, depth - 1)
            elif type(expression) is e.Member:
                start = self._chain_name(file, expression.base, depth - 1)
                step = f".{expression.name}"
        return start and start + step

    def _imported_bases(self, cls: Scope) -> tuple[str, ...]:
        return self._imported(cls.file, self._resolver.external_bases(cls))

    def _imported(self, file: File, atoms: Iterable[object]) -> tuple[str, ...]:
        names = [atom.name for atom in atoms if type(atom) is External]
        if namespaces := self._namespaces(file):
            bare = [name for name in names if not self._packaging.is_standard(self._key(name))]
            names += [f"{namespace}.{name}" for name in bare for namespace in namespaces]
        return tuple(filter(self.is_imported, names))


def in_order(uses: Iterable[ImportUse]) -> list[ImportUse]:
    return sorted(set(uses), key=lambda use: (use[:-1], use.arguments or ()))


def _use_of(call: e.Call) -> UseKind:
    if call.kind is e.CallKind.DELEGATE:
        return UseKind.CONSTRUCTOR
    is_super = type(call.callee) is e.Member and type(call.callee.base) is e.Super
    return UseKind.SUPER_CALL if is_super else UseKind.CALL


def _line(symbol: Symbol) -> int:
    return symbol.definition.line if symbol.definition else 0
