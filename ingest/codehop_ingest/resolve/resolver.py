"""The resolver's interface: every question that a pass may ask about resolved code."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ParamSpec, TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding
from codehop_ingest.resolve.calls import CallTarget
from codehop_ingest.resolve.excerpts import body_around, roots_at
from codehop_ingest.resolve.hierarchy import lineage
from codehop_ingest.resolve.outcomes import ResolvedEdge
from codehop_ingest.resolve.program import File, Scope, Symbol, members_key
from codehop_ingest.resolve.project import Project
from codehop_ingest.resolve.rounds import resolve
from codehop_ingest.resolve.sites.call_outcomes import call_edges
from codehop_ingest.resolve.sites.collect import Site, SiteKind
from codehop_ingest.resolve.values import (
    Class,
    Found,
    Function,
    Instance,
    Module,
    ResolvedBinding,
    Values,
)
from codehop_ingest.tables import Rows, encode, hash_of

Arguments = ParamSpec("Arguments")
Atoms = TypeVar("Atoms", bound=Sequence[Any])


def file_read(path: str) -> str:
    """The key that changes whenever a file is resolved again."""
    return f"file {path}"


class Resolver:
    """Answers one task's questions, and notes what the answers depend on.

    So a task must not keep what another has asked. Answers do not depend on the order of files or
    questions. Most are the engine's own methods, each documented where it is defined.
    One that `has_rows` depends on excerpts of files, and its task must keep `excerpt_rows`.
    """

    def __init__(self, project: Project, own: File | None, has_rows: bool) -> None:
        engine = self._engine = project.engine
        self._project, self._own, self.programs = project, own, project.programs
        self.keys: set[str] = set()
        """The keys and names that the task depends on."""
        self.hashes: set[int] = set()
        self._seen: set[Any] = set()
        self._unfilled: set[Any] = set()
        self._files: set[File | None] = {own}
        self._has_rows = has_rows
        self._excerpts: dict[File, set[str]] = defaultdict(set)
        self._selected: set[int] = set()
        """The identities of the expressions in the sites of selectors."""
        self._asked: set[File] = set()
        """The files in which names were looked up that they may not spell."""
        self._type_of, self._found = engine.types.of, engine.types.found
        seen = self._seen

        self.instances_of = _noting(seen, engine.types.instances_of)
        self.values_of = _noting(seen, engine.binding_types.values)
        self.elements = _noting(seen, engine.protocols.of_instance)
        self.concrete = _noting(seen, engine.generics.concrete)
        self.follow_aliases = _noting(seen, engine.names.follow_aliases)
        self.default_export = _noting(seen, engine.members.default_export)
        self.return_type = _noting(seen, engine.calls.return_type)
        self.result_of = _noting(seen, engine.calls.result_of)

        # These rest on no more than the declarations of the scopes that they are given.
        self.bases = _noting(seen, engine.hierarchy.bases)
        self.external_bases = engine.hierarchy.external_bases
        self.field_only_bases = engine.hierarchy.field_only_bases
        self.is_subclass = engine.hierarchy.is_subclass
        self.arguments_as = engine.hierarchy.arguments_as
        self.parameter_types = engine.signatures.declared
        self.signature_of = engine.signatures.of
        self.same_signature = engine.signatures.same

    def reads(self) -> set[int]:
        seen = self._seen.union(*(file.seen for file in self._asked))
        files = [file_read(it.facts.path) for it in self._files if it and not it.is_stub]
        keys = map(hash_of, [*self.keys, *files])
        mentions = self._engine.mentions
        return self.hashes.union(keys, mentions.hashes(seen), mentions.scopes(self._unfilled))

    def excerpt_rows(self) -> Rows:
        engine, excerpts = self._engine, self._project.excerpts
        return {
            f"excerpts {file.facts.path}": encode(
                [(each, excerpts(file).digest(engine, each)) for each in sorted(own)]
            )
            for file, own in self._excerpts.items()
            if file not in self._files
        }

    # Code

    def depend_on(self, file: File, expression: e.Expression | None = None) -> None:
        """Note that a whole file is read, or else the unit or the body that holds an expression."""
        if file in self._files or file.is_stub or id(expression) in self._selected:
            return
        if unit := expression and self._project.unit_keys(file).get(id(expression)):
            self.hashes.add(unit)
        elif expression is None or not self._has_rows:
            self._files.add(file)
        elif body := self._project.excerpts(file).bodies.get(id(expression)):
            self._excerpts[file].add(body)
        elif not isinstance(expression, e.Literal | e.Unknown):  # These may be made on the spot.
            self._files.add(file)

    def depend_on_code_of(self, symbol: Symbol) -> None:
        self._depend_on_excerpt(symbol.file, body_around(symbol))

    def sites_in(self, file: File, wanted: Callable[[Site], object] | None = None) -> list[Site]:
        """A file's references, or some of them, with their outcomes."""
        self._files.add(file)
        sites = self._project.sites(file)
        return self._resolved(filter(wanted, sites) if wanted else sites)

    def sites_selected(self, file: File, selector: str) -> list[Site]:
        self._depend_on_excerpt(file, selector)
        sites = self._project.excerpts(file).selected(selector)
        self._selected.update(
            id(it) for at in sites for root in roots_at(at) for it in e.walk(root)
        )
        return self._resolved(sites)

    def sites_at(self, file: File, expression: e.Expression) -> list[Site]:
        sites = self._project.excerpts(file).sites_at.get(id(expression), ())
        for site in () if id(expression) in self._selected else sites:
            self.depend_on_code_of(site.owner)
        return self._resolved(sites)

    def calls_of(self, owner: Symbol) -> list[e.Call]:
        """Those in a symbol's own code."""
        self.depend_on_code_of(owner)
        sites = self._project.excerpts(owner.file).sites_of.get(owner, ())
        return [each.subject for each in sites if each.kind is SiteKind.CALL]

    def body_of(self, function: Scope) -> e.Expression | None:
        """What a function returns, as it is written."""
        if function.facts.result is not None:
            self.depend_on(function.file, function.facts.result)
        return function.facts.result

    # Expressions and types

    def type_of(self, file: File, expression: e.Expression) -> Values:
        """It caches by `id()`, as `call_targets` does, so the expression must be one of the file's
        facts. For a name or a member made on the spot, take `values_of` its `lookup`."""
        if file not in self._files:
            self.depend_on(file, expression)
        values = self._type_of(file, expression)
        self._seen.update(values)
        return values

    def general_type(self, subject: Scope | ResolvedBinding) -> Values:
        """What a function returns or a binding holds, for a task that fills in no type variable."""
        if isinstance(subject, Scope):
            values = self._engine.calls.return_type(subject)
        else:
            values = self._engine.binding_types.values((subject,))
        self._unfilled.update(values)
        return values

    def annotation_type(self, file: File, annotation: e.Expression) -> Values:
        return self.instances_of(self.type_of(file, annotation))

    def expected_of(self, scope: Scope) -> Values:
        self.depend_on(scope.file)
        return self._noted(self._engine.context.expected_of(scope))

    def call_targets(self, file: File, call: e.Call) -> tuple[CallTarget, ...]:
        targets = self._engine.calls.targets(file, call)
        if file is not self._own:
            self.depend_on(file, call)
            self._seen.update(it for each in targets for it in (each.callee, *each.constructors))
        return targets

    def implicit_callees(self, file: File, expression: e.Element | e.Apply) -> list[Function]:
        self.depend_on(file, expression)
        return self._noted(self._engine.protocols.implicit_callees(file, expression))

    # Names and modules

    def lookup(self, file: File, expression: e.Name | e.Member) -> Found:
        if file is not self._own:
            self.depend_on(file, expression)
        elif expression.line:  # Its own file's task has made the same lookup.
            return self._found(file, expression)
        self.keys.add(expression.name)
        if not expression.line:
            self._asked.add(file)
        return self._noted(self._found(file, expression))

    def in_namespace(self, scope: Scope, name: str, space: int) -> Found:
        self.keys.update((scope.key, name))
        return self._noted(self._engine.names.in_namespace(scope, name, space))

    def exported(self, module: Module, name: str, space: int) -> Found:
        self._note_member((module,), name)
        return self._noted(self._engine.names.exported(module, name, space))

    def reexported_modules(self, top: Scope, space: int) -> list[Module]:
        self.keys.add(top.key)
        return self._noted(list(self._engine.wildcards.reexported_modules(top, space)))

    def scope_of(self, key: str) -> Scope:
        (scope,) = self._scopes(self._engine.serializer.scopes([key]))
        return scope

    # Classes and members

    def mro(self, cls: Scope) -> tuple[Scope, ...]:
        """The caller may read these classes' declarations."""
        mro = self._engine.hierarchy.mro(cls)
        for each in mro:
            self.members_of(each)
        return mro

    def members_of(self, cls: Scope) -> Mapping[str, Sequence[Binding]]:
        self.keys.update((cls.key, members_key(cls)))
        return cls.names

    def subclasses(self, cls: Scope) -> list[Scope]:
        self.keys.add(f"below {cls.key}")
        return self._scopes(self._engine.hierarchy.subclasses(cls))

    def ancestor_keys(self, classes: Iterable[str]) -> set[str]:
        """The keys of some classes and of their ancestors. No file is loaded for these."""
        found = {each for key in classes for each in lineage(self._project.tables, key)}
        self.keys |= found
        return found

    def extensions(self, cls: Scope) -> list[Scope]:
        self.members_of(cls)
        return self._scopes(self._engine.hierarchy.extensions(cls))

    def extended(self, scope: Scope) -> Scope:
        return self._scopes([self._engine.hierarchy.extended(scope)])[0]

    def methods(self, cls: Scope) -> Iterator[tuple[str, Scope]]:
        self.members_of(cls)
        return self._engine.members.methods(cls)

    def find_member(self, values: Values, name: str, space: int = e.ORDINARY) -> Found:
        self._note_member(self._engine.generics.concrete(values), name)
        return self._noted(self._engine.members.find_on(values, name, space))

    def declared_member(
        self, receiver: Instance | Class, name: str, space: int = e.ORDINARY
    ) -> Found:
        self._note_member((receiver,), name)
        return self._noted(self._engine.members.declared(receiver, name, space))

    def own_bindings(self, cls: Scope, name: str, space: int = e.ORDINARY) -> list[ResolvedBinding]:
        self.keys.update((cls.key, name))
        return self._noted(self._engine.members.own(cls, name, space))

    def inheritance_edges(self, file: File) -> list[ResolvedEdge]:
        """The INHERITS and OVERRIDES edges of a file's classes."""
        return list(self._engine.lookups[file.program].inheritance_edges(file, self.keys))

    def is_dispatched(self, caller: Symbol, function: Function) -> bool:
        """Whether a call of one of the project's methods may run an override instead."""
        edges = call_edges(self._engine, caller, function, 0, is_inferred=False)
        return any(edge.dispatch for edge in edges)

    def _depend_on_excerpt(self, file: File, excerpt: str) -> None:
        if not self._has_rows:
            self._files.add(file)
        elif not file.is_stub:
            self._excerpts[file].add(excerpt)

    def _resolved(self, sites: Iterable[Site]) -> list[Site]:
        return [each if each.is_resolved else resolve(self._engine, each) for each in sites]

    def _noted(self, atoms: Atoms) -> Atoms:
        self._seen.update(atoms)
        return atoms

    def _note_member(self, holders: Values, name: str) -> None:
        self._seen.update(holders)
        self.keys.add(name)

    def _scopes(self, scopes: list[Scope]) -> list[Scope]:
        self.keys.update(each.key for each in scopes)
        return scopes


def _noting(seen: set[Any], ask: Callable[Arguments, Atoms]) -> Callable[Arguments, Atoms]:
    """It holds no resolver, which so is freed with no collection."""

    def noted(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Atoms:
        seen.update(atoms := ask(*arguments, **keywords))
        return atoms

    return noted
