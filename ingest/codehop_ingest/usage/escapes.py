"""Escape analysis: objects passed to external code, which may call any of their methods."""

from collections.abc import Container, Iterable

from codehop_ingest.expressions import Call, Expression, Literal, Self
from codehop_ingest.resolve import (
    AtomicType,
    Class,
    External,
    ExternalCall,
    File,
    Module,
    Outcome,
    Resolver,
    Scope,
    Site,
    SiteKind,
    Unresolved,
)
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.file_symbols import classes_in

_PASSING = (SiteKind.CALL, SiteKind.WRITE)


class EscapeAnalysis:
    """`names` are those of the symbols in non-test code."""

    def __init__(self, resolver: Resolver, conventions: Conventions, names: Container[str]) -> None:
        self._resolver, self._conventions, self._names = resolver, conventions, names

    def classes(self, sites: Iterable[Site]) -> set[Scope]:
        found: set[Scope] = set()
        for site in sites if self._conventions.by_shape else ():
            for value in self._escaping(site) if site.kind in _PASSING else ():
                if type(value) is not Literal:
                    found.update(classes_in(self._resolver.type_of(site.owner.file, value)))
        return found

    def _escaping(self, site: Site) -> tuple[Expression, ...]:
        file, subject = site.owner.file, site.subject
        if type(subject) is Call:
            leaves = (self._leaves(file, each) for each in site.outcomes)
            return subject.arguments if subject.arguments and any(leaves) else ()
        if type(subject.target) is Self:
            return ()
        targets = self._resolver.type_of(file, subject.target)
        return (subject.value,) if any(map(_is_external, targets)) else ()

    def _leaves(self, file: File, outcome: Outcome) -> bool:
        """Built-in functions and containers call only special and well-known methods.

        An unresolved call that may mean the project's own code stays: its work is seen there.
        """
        if type(outcome) is ExternalCall:
            return not file.rules.is_builtin(outcome.name.partition(".")[0])
        return (
            type(outcome) is Unresolved
            and outcome.name not in self._names
            and not self._conventions.container_methods.fullmatch(outcome.name)
        )


def _is_external(atom: AtomicType) -> bool:
    if type(atom) is Class:
        return atom.cls.file.is_stub
    return type(atom) is External or (type(atom) is Module and bool(atom.location.package))
