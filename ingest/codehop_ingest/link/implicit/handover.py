"""Objects that are handed to code which cannot be seen, and which may call any of their methods."""

from collections.abc import Iterator

from codehop_ingest.expressions import Expression, Literal, Self
from codehop_ingest.link.implicit.catalog import Catalog, Mark, classes_in
from codehop_ingest.resolve import Outcome, OutsideCall, Unresolved
from codehop_ingest.resolve.program import Body, Unit
from codehop_ingest.resolve.sites import Site, Use
from codehop_ingest.resolve.values import Atom, External, Module
from codehop_queries.implicit import Implicit


def handed_over(catalog: Catalog) -> Iterator[Mark]:
    """Their visible members. Where an interface must be declared, the bases tell instead."""
    if not catalog.conventions.by_shape:
        return
    units, types = set(catalog.units), catalog.resolver.types
    classes: set[Body] = set()
    for site, outcomes in catalog.linking.resolved:
        if (unit := site.owner.unit) in units and site.use in (Use.CALL, Use.WRITE):
            for value in _given_away(catalog, site, outcomes):
                if type(value) is not Literal:
                    classes.update(classes_in(types.of(unit, value)))
    for entry in catalog.members_of_any(classes):
        if entry.is_visible:
            yield entry.symbol, Implicit.OUTSIDE_OVERRIDE


def _given_away(catalog: Catalog, site: Site, outcomes: list[Outcome]) -> tuple[Expression, ...]:
    unit, subject = site.owner.unit, site.subject
    if site.use is Use.CALL:
        is_unseen = any(_leaves(catalog, unit, outcome) for outcome in outcomes)
        return subject.arguments if is_unseen else ()
    if type(subject.target) is Self:
        return ()
    targets = catalog.resolver.types.of(unit, subject.target)
    return (subject.value,) if any(map(_is_outside, targets)) else ()


def _is_outside(atom: Atom) -> bool:
    return type(atom) is External or (type(atom) is Module and bool(atom.location.package))


def _leaves(catalog: Catalog, unit: Unit, outcome: Outcome) -> bool:
    """Built-in functions and containers call only special and well-known methods.

    An unresolved call that may mean the project's own code stays: what that does is seen there.
    """
    if type(outcome) is OutsideCall:
        return not unit.rules.is_builtin(outcome.name.partition(".")[0])
    return (
        type(outcome) is Unresolved
        and outcome.name not in catalog.by_name
        and not catalog.conventions.container_methods.fullmatch(outcome.name)
    )
