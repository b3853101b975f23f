"""Applies a generic type where arguments may be given by name: `Rules.implements_apart`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.expressions import Apply, TypeParameter
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.values import Class, External, Instance, Values

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver


def applied(resolver: Resolver, file: File, generic: Class | External, apply: Apply) -> Values:
    if type(generic) is External:
        return _outside(resolver, file, generic, apply)
    assert type(generic) is Class
    instances, parameters = resolver.types.instances, resolver.hierarchy.parameters(generic.cls)
    named = {each.name: each.default for each in apply.arguments if type(each) is TypeParameter}
    listed = [each for each in apply.arguments if type(each) is not TypeParameter]
    arguments = [instances(file, each) for each in listed[: len(parameters)]]
    for parameter in parameters[len(arguments) :] if named else ():
        given = named.get(parameter.declaration.name) if parameter.declaration else None
        arguments.append(
            instances(file, given) if given else resolver.generics.default_of(parameter)
        )
    return (Class(generic.cls, tuple(arguments)),)


def _outside(resolver: Resolver, file: File, generic: External, apply: Apply) -> Values:
    """An outside type that holds one of ours may point to it, and so have any of its methods."""
    if apply.line:  # An index.
        return (External(f"{generic.name}[]", certain=False),)
    name = generic.name.rpartition(".")[2]
    if name in file.rules.outside_aliases and (
        cls := resolver.names.builtin_class(file.program, name)
    ):
        return applied(resolver, file, Class(cls), apply)
    given = [atom for each in apply.arguments for atom in resolver.types.instances(file, each)]
    is_plain = all(
        (type(atom) is External and atom.certain)
        or (type(atom) is Instance and atom.cls.file.is_stub and not atom.arguments)
        for atom in given
    )
    return (External(generic.name, generic.certain and is_plain),)
