"""Objects that are handed to code which cannot be seen, and which may call any of their methods."""

from collections.abc import Container, Iterable, Iterator

from codehop_ingest.expressions import Call, Expression, Literal, Self
from codehop_ingest.resolve import Outcome, OutsideCall, Resolver, Unresolved
from codehop_ingest.resolve.program import Body, Unit
from codehop_ingest.resolve.sites import Site, Use
from codehop_ingest.resolve.values import Atom, External, Module
from codehop_ingest.usage.catalog import Catalog, Mark, classes_in
from codehop_ingest.usage.conventions import Conventions
from codehop_queries.model.implicit import Implicit

_GIVING = (Use.CALL, Use.WRITE)


def handed_over(catalog: Catalog) -> Iterator[Mark]:
    """Their visible members. Where an interface must be declared, the bases tell instead."""
    handover = Handover(catalog.resolver, catalog.conventions, catalog.by_name)
    findings, classes = catalog.linking.reliance.findings, set()
    for unit in catalog.units:
        for cls in handover.classes(catalog.linking.sites_in(unit)):
            classes.add(cls)
            findings.setdefault(("handed", catalog.resolver.spelling.name_of(cls)), unit.facts.path)
    for entry in catalog.members_of_any(classes):
        if entry.is_visible:
            yield entry.symbol, Implicit.OUTSIDE_OVERRIDE


class Handover:
    """`names` are those of the product's symbols."""

    def __init__(self, resolver: Resolver, conventions: Conventions, names: Container[str]) -> None:
        self._types, self._conventions, self._names = resolver.types, conventions, names

    def classes(self, sites: Iterable[Site]) -> set[Body]:
        found: set[Body] = set()
        for site in sites if self._conventions.by_shape else ():
            for value in self._given_away(site) if site.use in _GIVING else ():
                if type(value) is not Literal:
                    found.update(classes_in(self._types.of(site.owner.unit, value)))
        return found

    def _given_away(self, site: Site) -> tuple[Expression, ...]:
        unit, subject = site.owner.unit, site.subject
        if type(subject) is Call:
            is_unseen = subject.arguments and any(
                self._leaves(unit, each) for each in site.outcomes
            )
            return subject.arguments if is_unseen else ()
        if type(subject.target) is Self:
            return ()
        targets = self._types.of(unit, subject.target)
        return (subject.value,) if any(map(_is_outside, targets)) else ()

    def _leaves(self, unit: Unit, outcome: Outcome) -> bool:
        """Built-in functions and containers call only special and well-known methods.

        An unresolved call that may mean the project's own code stays: its work is seen there.
        """
        if type(outcome) is OutsideCall:
            return not unit.rules.is_builtin(outcome.name.partition(".")[0])
        return (
            type(outcome) is Unresolved
            and outcome.name not in self._names
            and not self._conventions.container_methods.fullmatch(outcome.name)
        )


def _is_outside(atom: Atom) -> bool:
    return type(atom) is External or (type(atom) is Module and bool(atom.location.package))
