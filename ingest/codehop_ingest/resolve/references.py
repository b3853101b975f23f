"""Decides what each site comes to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from codehop_ingest import expressions as e
from codehop_ingest.facts import Store, Trait
from codehop_ingest.resolve.call_sites import call_outcomes, function_links
from codehop_ingest.resolve.outcomes import Link, Outcome, OutsideImport
from codehop_ingest.resolve.program import Symbol
from codehop_ingest.resolve.sites import Site, Use
from codehop_ingest.resolve.values import Class, Found, Function, Instance, Module, Slot

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver


def outcomes_of(resolver: Resolver, site: Site) -> list[Outcome]:
    return _BY_USE[site.use](resolver, site.owner, site.subject)


def symbols_in(found: Found) -> list[Symbol]:
    """The project's symbols among what a lookup found."""
    slots = [each for each in found if type(each) is Slot and not each.home.unit.is_stub]
    return list(filter(None, [slot.home.unit.symbol_of(slot.binding) for slot in slots]))


def _call(resolver: Resolver, owner: Symbol, call: e.Call) -> list[Outcome]:
    outcomes = call_outcomes(resolver, owner, call)
    head = call.callee
    while type(head) is e.Apply:
        head = head.base
    if isinstance(head, e.Name | e.Member):
        # What is called may be held by a variable, or be given by a property.
        outcomes += _uses(resolver, owner, head, Trait.GETTER, plain_functions=False)
    return outcomes


def _read(resolver: Resolver, owner: Symbol, expression: e.Name | e.Member) -> list[Outcome]:
    return _uses(resolver, owner, expression, Trait.GETTER, plain_functions=True)


def _write(resolver: Resolver, owner: Symbol, store: Store) -> list[Outcome]:
    if type(store.key) is not e.Literal:
        return []
    unit, name = owner.unit, store.key.text
    targets = resolver.types.of(unit, store.target)
    if unit.rules.dynamic:
        elsewhere = [
            a
            for a in targets
            if not (isinstance(a, Instance | Class) and a.is_self and name in a.cls.names)
        ]
        resolver.flows.record_store(unit, tuple(elsewhere), name, store.value)
    return _uses(
        resolver,
        owner,
        e.Member(store.target, name, store.line),
        Trait.SETTER,
        plain_functions=True,
    )


def _uses(
    resolver: Resolver,
    owner: Symbol,
    expression: e.Name | e.Member,
    accessor: int,
    plain_functions: bool,
) -> list[Outcome]:
    """REFERENCES edges to what a name means, and CALLS edges to the accessors that it runs."""
    before = resolver.memo.doubts
    found = resolver.types.found(owner.unit, expression)
    is_inferred = resolver.memo.doubts != before
    outcomes: list[Outcome] = []
    for slot in found:
        if type(slot) is not Slot or slot.home.unit.is_stub:
            continue
        unit, binding = slot.home.unit, slot.binding
        body, symbol = unit.declared_by(binding), unit.symbol_of(binding)
        if (
            symbol is None
            or symbol is owner
            or (is_inferred and symbol.is_test and not owner.is_test)
        ):
            continue
        runs = (
            body is not None
            and body.traits & (Trait.GETTER | Trait.SETTER)
            and slot.receiver is not None
        )
        if (
            body is not None
            and runs
            and (type(slot.receiver) is Instance or body.traits & Trait.STATIC)
        ):
            if body.traits & accessor:
                outcomes += function_links(
                    resolver, owner, Function(body, slot.receiver), expression.line, is_inferred
                )
        elif plain_functions or binding.definition >= 0:
            outcomes.append(Link("REFERENCES", owner, symbol, expression.line))
    return outcomes


def _implied(resolver: Resolver, owner: Symbol, expression: e.Element | e.Apply) -> list[Outcome]:
    before = resolver.memo.doubts
    members = resolver.protocols.implied(owner.unit, expression)
    if resolver.memo.doubts != before:
        return []  # A guess at a receiver is not enough for a call that is not even spelled.
    functions = [atom for atom in members if type(atom) is Function]
    return [
        link
        for each in functions
        for link in function_links(resolver, owner, each, expression.line, False)
    ]


def _import(resolver: Resolver, file: Symbol, expression: e.Expression) -> list[Outcome]:
    """An edge to each module on the way to what is imported."""
    unit, root = file.unit, expression
    steps = [expression]
    while type(root) is e.Member:
        root = root.base
        steps.append(root)
    assert type(root) is e.Imported
    outcomes: list[Outcome] = []
    for step in steps:
        if type(step) is e.Member:
            found = resolver.types.found(unit, step)
        else:
            found = resolver.types.of(unit, step)
        for module in (each for each in found if type(each) is Module):
            location = module.location
            if location.package:
                outcomes += (
                    [OutsideImport(file, location.package, root.line)] if step is root else []
                )
            elif len(location.files) == 1 or step is expression:
                outcomes += [
                    Link("IMPORTS", file, each.file, root.line)
                    for each in unit.world.units_of(location)
                ]
        if type(step) is e.Member and any(
            type(a) is Module and len(a.location.files) > 1
            for a in resolver.types.of(unit, step.base)
        ):
            outcomes += [
                Link("IMPORTS", file, symbol.unit.file, root.line) for symbol in symbols_in(found)
            ]
    return [each for each in outcomes if type(each) is not Link or each.target is not file]


def _decorate(resolver: Resolver, decorated: Symbol, decorator: e.Call) -> list[Outcome]:
    head = e.head_of(decorator)
    if not isinstance(head, e.Name | e.Member):
        return []
    symbols = symbols_in(resolver.types.found(decorated.unit, head))
    return [Link("DECORATES", symbol, decorated, decorator.line) for symbol in symbols]


_BY_USE: dict[Use, Callable[[Resolver, Symbol, Any], list[Outcome]]] = {
    Use.CALL: _call,
    Use.READ: _read,
    Use.WRITE: _write,
    Use.IMPLIED: _implied,
    Use.IMPORT: _import,
    Use.DECORATE: _decorate,
}
