"""Types by their bare names, which is as much as two projects can agree on."""

from __future__ import annotations

from codehop_ingest.resolve import Resolver
from codehop_ingest.resolve.program import Body
from codehop_ingest.resolve.values import External, Function, Instance, Values, names_class


def type_name(values: Values) -> str:
    """Empty if the type is not known, or says nothing."""
    atom = values[0] if len(values) == 1 else None
    if type(atom) is Instance and atom.cls.name != atom.cls.unit.rules.root_class:
        return atom.cls.name
    return atom.name.rpartition(".")[2] if type(atom) is External and names_class(atom) else ""


def parameter_types(resolver: Resolver, function: Body) -> tuple[str, ...]:
    return tuple(map(type_name, resolver.signatures.declared(Function(function))))
