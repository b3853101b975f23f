"""Applies a generic type where arguments may be given by name: `Rules.implements_apart`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.expressions import Apply, TypeParameter
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.values import Class, External, Instance, Values

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


def applied(engine: Engine, file: File, generic: Class | External, apply: Apply) -> Values:
    if type(generic) is External:
        return _external(engine, file, generic, apply)
    assert type(generic) is Class
    instances, parameters = engine.types.instances, engine.hierarchy.parameters(generic.cls)
    named = {each.name: each.default for each in apply.arguments if type(each) is TypeParameter}
    listed = [each for each in apply.arguments if type(each) is not TypeParameter]
    arguments = [instances(file, each) for each in listed[: len(parameters)]]
    for parameter in parameters[len(arguments) :] if named else ():
        given = named.get(parameter.declaration.name) if parameter.declaration else None
        arguments.append(instances(file, given) if given else engine.generics.default_of(parameter))
    return (Class(generic.cls, tuple(arguments)),)


def _external(engine: Engine, file: File, generic: External, apply: Apply) -> Values:
    """An outside type that holds one of ours may point to it, and so have any of its methods."""
    if apply.line:  # An index.
        return (External(f"{generic.name}[]", certain=False),)
    name = generic.name.rpartition(".")[2]
    if name in file.rules.outside_aliases and (
        cls := engine.names.builtin_class(file.program, name)
    ):
        return applied(engine, file, Class(cls), apply)
    given = [atom for each in apply.arguments for atom in engine.types.instances(file, each)]
    is_plain = all(
        (type(atom) is External and atom.certain)
        or (type(atom) is Instance and atom.cls.file.is_stub and not atom.arguments)
        for atom in given
    )
    return (External(generic.name, generic.certain and is_plain),)
