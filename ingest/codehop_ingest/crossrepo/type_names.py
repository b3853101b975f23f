"""Parameter and argument types as bare names, to choose an overload in another project."""

from __future__ import annotations

from codehop_ingest.resolve import (
    External,
    Function,
    Instance,
    Resolver,
    Scope,
    Values,
    names_class,
)
from codehop_queries.model.interface import ARRAY


def parameter_types(resolver: Resolver, function: Scope) -> tuple[str, ...]:
    return tuple(map(_type_name, resolver.parameter_types(Function(function))))


def accepted_as(resolver: Resolver, values: Values, converts: bool = True) -> list[str]:
    """The types that take a value, nearest first. None are listed if its own is not known."""
    if not (own := _type_name(values)):
        return []
    atom = values[0]
    if type(atom) is not Instance:
        return [own]
    rules = atom.cls.file.rules
    if (element := _element_of(atom)) is not None:
        names = accepted_as(resolver, element, converts=False)
        is_primitive = not rules.types.primitives.isdisjoint(names)
        return [name + ARRAY for name in (names if is_primitive else [*names, ""])]
    above = [*map(Instance, resolver.mro(atom.cls)), *resolver.external_bases(atom.cls)]
    names = [_type_name((each,)) for each in above]
    names += rules.types.conversions.get(own, ()) if converts else ()
    return list(dict.fromkeys(filter(None, names)))


def _type_name(values: Values) -> str:
    """Empty if the type is not known, or says nothing."""
    atom = values[0] if len(values) == 1 else None
    if type(atom) is Instance:
        if (element := _element_of(atom)) is not None:
            return _type_name(element) + ARRAY
        return "" if atom.cls.name == atom.cls.file.rules.root_class else atom.cls.name
    return atom.name.rpartition(".")[2] if type(atom) is External and names_class(atom) else ""


def _element_of(atom: Instance) -> Values | None:
    """For an array whose element type tells overloads apart."""
    rules = atom.cls.file.rules
    if rules.overloads.by_type and atom.cls.file.is_stub and atom.cls.name in rules.types.reified:
        return atom.arguments[0] if atom.arguments else ()
    return None
