"""Turns each kind of site into edges: CALLS, REFERENCES, IMPORTS and DECORATES."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, Store
from codehop_ingest.resolve.binding_types import runs_on_access
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.members import WITH_MEMBERS
from codehop_ingest.resolve.outcomes import (
    ExternalImport,
    Outcome,
    Reason,
    ResolvedEdge,
    Unresolved,
)
from codehop_ingest.resolve.program import Symbol
from codehop_ingest.resolve.signatures import extended_by
from codehop_ingest.resolve.sites.call_outcomes import (
    call_edges,
    call_outcomes,
    is_test_double,
    may_be_on_own_object,
)
from codehop_ingest.resolve.sites.collect import Site, SiteKind
from codehop_ingest.resolve.values import (
    UNKNOWN,
    Class,
    External,
    Found,
    Function,
    Instance,
    Module,
    ResolvedBinding,
)


def outcomes_of(engine: Engine, site: Site) -> tuple[Outcome, ...]:
    return tuple(_BY_KIND[site.kind](engine, site.owner, site.subject))


def symbols_in(found: Found) -> list[Symbol]:
    """The project's symbols among what a lookup found."""
    own = [each for each in found if type(each) is ResolvedBinding and not each.home.file.is_stub]
    return list(filter(None, [each.home.file.symbol_of(each.binding) for each in own]))


def _call(engine: Engine, owner: Symbol, call: e.Call) -> list[Outcome]:
    outcomes = call_outcomes(engine, owner, call)
    head = call.callee
    while type(head) is e.Apply:
        head = head.base
    if owner.file.rules.overloads.extension_functions and _extends(engine, owner, call):
        return outcomes
    if type(head) is e.Name or type(head) is e.Member:
        # What is called may be held by a variable, or be given by a property.
        outcomes += _uses(engine, owner, head, Flag.GETTER, is_value=False)
    return outcomes


def _extends(engine: Engine, owner: Symbol, call: e.Call) -> bool:
    """Whether a call means no member of its receiver, as `items.Count()` does not."""
    return any(extended_by(each, call) for each in engine.calls.functions(owner.file, call))


def _read(engine: Engine, owner: Symbol, expression: e.Name | e.Member) -> list[Outcome]:
    return _uses(engine, owner, expression, Flag.GETTER, is_value=True)


def _write(engine: Engine, owner: Symbol, store: Store) -> list[Outcome]:
    if type(store.key) is not e.Literal:
        return []
    file, name = owner.file, store.key.text
    targets = engine.types.of(file, store.target)
    if file.rules.dynamic:
        elsewhere = [
            a
            for a in targets
            if not ((type(a) is Instance or type(a) is Class) and a.is_self and name in a.cls.names)
        ]
        engine.inference.record_store(file, tuple(elsewhere), name, store.value)
    access = e.Access.BOTH if store.is_update else e.Access.WRITE
    member = e.Member(store.target, name, store.line, e.VALUE, access=access)
    return _uses(engine, owner, member, Flag.SETTER, is_value=True)


def _uses(
    engine: Engine, owner: Symbol, expression: e.Name | e.Member, accessor: int, is_value: bool
) -> list[Outcome]:
    """REFERENCES edges to what a name means, and CALLS edges to the accessors that it runs.

    Unless the name `is_value`, it is being called, and a function that it names is no reference.
    """
    before, line = engine.memo.unstable_reads, expression.line
    found = engine.types.found(owner.file, expression)
    is_inferred = engine.memo.unstable_reads != before
    is_unpacked = type(expression) is e.Member and expression.is_unpacked
    outcomes: list[Outcome] = []
    for resolved in found:
        if type(resolved) is not ResolvedBinding or resolved.home.file.is_stub:
            continue
        file, binding = resolved.home.file, resolved.binding
        scope = file.declared_by(binding)
        if not (is_value or binding.definition >= 0 or (scope and scope.flags & accessor)):
            continue
        symbol = file.symbol_of(binding)
        if symbol is None or symbol is owner or is_test_double(symbol, owner, is_inferred):
            continue
        if scope is None or not runs_on_access(scope, resolved.receiver):
            if is_value or binding.definition >= 0:
                is_member = type(expression) is e.Member or owner.file.rules.implicit_receiver
                access = (
                    _access(resolved, symbol, expression.access) if is_member else e.Access.NONE
                )
                outcomes.append(ResolvedEdge("REFERENCES", owner, symbol, line, access=access))
        elif scope.flags & accessor and (is_inferred or is_unpacked):
            # An inferred receiver is not enough for a call that the source does not write out.
            outcomes.append(ResolvedEdge("REFERENCES", owner, symbol, line))
        elif scope.flags & accessor:
            outcomes += call_edges(engine, owner, Function(scope, resolved.receiver), line, False)
    if is_value and type(expression) is e.Member:
        members = engine.members
        names = members.method_names if accessor == Flag.GETTER else members.setter_names
        lookup = engine.lookups[owner.file.program]
        if (
            expression.name in names
            and lookup.may_be_method(expression)
            and _may_be_any(engine, owner, expression, found)
        ):
            outcomes.append(Unresolved(owner, expression.name, line, Reason.READ))
    return outcomes


def _access(resolved: ResolvedBinding, symbol: Symbol, written: e.Access) -> e.Access:
    """What a use does with a field. A generated method that takes a value sets its field."""
    is_variable = symbol.definition is not None and symbol.definition.label == "Variable"
    if not is_variable or resolved.home.kind not in WITH_MEMBERS:
        return e.Access.NONE
    method = resolved.declared if resolved.binding.space == e.METHOD else None
    return e.Access.WRITE if method and method.facts.parameters else written


def _may_be_any(engine: Engine, owner: Symbol, member: e.Member, found: Found) -> bool:
    externals = [each for each in found if type(each) is External]
    if not found or UNKNOWN in found or not all(each.certain for each in externals):
        return True
    return bool(externals) and may_be_on_own_object(engine, owner, member)


def _implied(engine: Engine, owner: Symbol, expression: e.Element | e.Apply) -> list[Outcome]:
    functions, line = engine.protocols.implicit_callees(owner.file, expression), expression.line
    return [edge for each in functions for edge in call_edges(engine, owner, each, line, False)]


def _import(engine: Engine, importer: Symbol, expression: e.Expression) -> list[Outcome]:
    """An edge to each module on the way to what is imported."""
    types, file, root = engine.types, importer.file, expression
    steps = [expression]
    while type(root) is e.Member:
        root = root.base
        steps.append(root)
    assert type(root) is e.Imported
    whole = engine.names.module(file, root.specifier)  # Its edge depends on no member.
    outcomes: list[Outcome] = []
    for step in steps:
        found = types.found(file, step) if type(step) is e.Member else whole
        for module in (each for each in found if type(each) is Module):
            location = module.location
            if location.package and step is root:
                outcomes.append(ExternalImport(importer, location.package, root.line))
            elif not location.package and (not _is_package(module) or step is expression):
                outcomes += [
                    ResolvedEdge("IMPORTS", importer, file.program.files[path].symbol, root.line)
                    for path in file.program.modules.files_used(file.facts, location)
                ]
        if type(step) is e.Member and any(
            type(a) is Module and _is_package(a) for a in types.of(file, step.base)
        ):
            outcomes += [
                ResolvedEdge("IMPORTS", importer, symbol.file.symbol, root.line)
                for symbol in symbols_in(found)
            ]
    return [
        each for each in outcomes if type(each) is not ResolvedEdge or each.target is not importer
    ]


def _is_package(module: Module) -> bool:
    """Whether a module is a set of files, of which importing a member needs only one."""
    files = module.program.files_of(module.location)
    return len(files) > 1 or any(file.facts.package for file in files)


def _decorate(engine: Engine, decorated: Symbol, decorator: e.Call) -> list[Outcome]:
    if type(decorator.callee) is e.Call:
        for function in engine.calls.functions(decorated.file, decorator):
            engine.inference.record_call(decorated.file, decorator, function)
    head = e.head_of(decorator)
    if type(head) is not e.Name and type(head) is not e.Member:
        return []
    symbols = symbols_in(engine.types.found(decorated.file, head))
    return [ResolvedEdge("DECORATES", symbol, decorated, decorator.line) for symbol in symbols]


_BY_KIND: dict[SiteKind, Callable[[Engine, Symbol, Any], list[Outcome]]] = {
    SiteKind.CALL: _call,
    SiteKind.READ: _read,
    SiteKind.WRITE: _write,
    SiteKind.IMPLIED: _implied,
    SiteKind.IMPORT: _import,
    SiteKind.DECORATE: _decorate,
}
