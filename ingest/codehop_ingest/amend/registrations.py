"""Refuses the functions that the passes for frameworks may read."""

from collections.abc import Container

from codehop_ingest.amend.record import Whole
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.expressions import Element, Literal, Member, head_of, last_name
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.program import File, Symbol
from codehop_ingest.resolve.sites.collect import Site, SiteKind
from codehop_ingest.resolve.traits.lookup import interface_name
from codehop_queries.model.amendment import Unfit

_REASON = "a function may register something with a framework"


def check_site(whole: Whole, owners: Container[Symbol], site: Site) -> None:
    subject, owner = site.subject, site.owner
    if site.kind is SiteKind.WRITE:
        is_watched = type(subject.key) is Literal and subject.key.text in whole.stored
        is_watched |= last_name(subject.target) in whole.filled
    elif site.kind is SiteKind.IMPLIED:
        is_watched = type(subject) is Element and last_name(subject.base) in whole.filled
    elif site.kind is SiteKind.CALL or (site.kind is SiteKind.DECORATE and owner.parent in owners):
        name = getattr(head_of(subject), "name", "")
        is_watched = (owner.file.program.name, name) in whole.called
        is_watched |= last_name(getattr(subject.callee, "base", subject)) in whole.filled
    else:
        return
    if is_watched:
        raise Unfit(_REASON)


def check_aliases(whole: Whole, owners: Container[Symbol], file: File) -> None:
    """A watched function may be imported under a name that nothing watches yet."""
    for binding in file.facts.bindings:
        value = binding.value
        if binding.is_alias and type(value) is Member and value.name != binding.name:
            is_watched = (file.program.name, value.name) in whole.called
            if is_watched and file.scopes[binding.scope].owner in owners:
                raise Unfit(_REASON)


def check_lambdas(resolver: Engine, owners: Container[Symbol], file: File) -> None:
    """A lambda with the signature of a middleware gives that role to the function around it."""
    frameworks = ecosystem_of(file.program.name).wiring.frameworks
    wrapped = NameTable.of(
        *(name for each in frameworks for name in each.wrapped_types)
    ).by_last_name
    for scope in file.scopes_of(ScopeKind.FUNCTION) if wrapped else ():
        facts = scope.facts
        if scope.symbol is None and scope.owner in owners and facts.returns and facts.parameters:
            given = resolver.types.of(file, facts.returns)
            if any(interface_name(each) in wrapped for each in given):
                raise Unfit(_REASON)
