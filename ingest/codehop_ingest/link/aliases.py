"""The further dotted names under which packages offer a symbol, such as `shop.Cart`."""

from collections import defaultdict

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import Visible
from codehop_ingest.link.linking import Linking
from codehop_ingest.resolve import Resolver
from codehop_ingest.resolve.program import Body, Symbol
from codehop_ingest.resolve.references import symbols_in
from codehop_ingest.resolve.values import Module


def link_aliases(linking: Linking) -> None:
    for symbol, names in _aliases(linking.resolver).items():
        linking.nodes[symbol.id].properties["aliases"] = sorted(names)


def _aliases(resolver: Resolver) -> dict[Symbol, set[str]]:
    """A name counts if its module lists it as public, or is a package that holds the symbol."""
    aliases = defaultdict(set)
    for unit in resolver.units:
        top, public = unit.bodies[0], unit.facts.public or ()
        for name in _passed_on(resolver, top, set()):
            for symbol in symbols_in(resolver.names.in_namespace(top, name, ORDINARY)):
                is_below = symbol.unit.name.startswith(f"{unit.name}.")
                if unit.name and symbol.unit is not unit and (is_below or name in public):
                    aliases[symbol].add(f"{unit.name}.{name}")
    return aliases


def _passed_on(resolver: Resolver, top: Body, seen: set[Body]) -> list[str]:
    """The names that a file may take from others and show as its own."""
    names = [
        name
        for name, bindings in top.names.items()
        if any(b.visible is not Visible.INSIDE and (seen or b.is_alias) for b in bindings)
    ]
    seen.add(top)
    for wildcard in (each for each in top.wildcards if each.visible is not Visible.INSIDE):
        for source in resolver.types.of(top.unit, wildcard.source):
            for unit in source.world.units_of(source.location) if type(source) is Module else ():
                if unit.bodies[0] not in seen and not unit.is_stub:
                    names += _passed_on(resolver, unit.bodies[0], seen)
    return names
