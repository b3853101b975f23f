"""Members that a class of a dynamic language has without declaring them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.resolve.declarations import function_in
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import (
    UNKNOWN,
    Class,
    Found,
    Instance,
    ResolvedBinding,
    Values,
    is_empty,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


def says_enough(engine: Engine, found: Found) -> bool:
    """Whether a declaration tells what a member is, unlike `parent = None` or `steps = []`."""
    if any(type(each) is not ResolvedBinding or _is_declaration(each) for each in found):
        return True
    return not all(atom is UNKNOWN or is_empty(atom) for atom in engine.binding_types.values(found))


def undeclared(engine: Engine, receiver: Instance | Class, name: str, space: int) -> Found:
    """What is stored from outside under a name, and what subclasses have under it."""
    cls = receiver.cls
    metaclasses = [atom.cls for atom in metaclasses_of(engine, cls) if type(atom) is Instance]
    found: Found = engine.inference.stored([cls, *metaclasses], name)
    if receiver.is_self and name in engine.members.names:
        static, super_of = type(receiver) is Class, receiver.super_of
        below: dict[ResolvedBinding, None] = {}
        for sub in engine.hierarchy.subclasses_adding(cls, name):
            for resolved in engine.members.declarations(sub, name, space, static, super_of):
                if not engine.hierarchy.is_subclass(cls, resolved.home):
                    below[resolved] = None
        found += tuple([
            ResolvedBinding(
                it.home, it.key, name, type(receiver)(it.home, super_of=super_of and it.home)
            )
            for it in _topmost(engine, list(below))
        ])  # fmt: skip
    return found


def metaclasses_of(engine: Engine, cls: Scope) -> Values:
    for ancestor in engine.hierarchy.mro(cls):
        if ancestor.facts.metaclass is not None:
            return engine.types.instances(ancestor.file, ancestor.facts.metaclass)
    return ()


def _is_declaration(resolved: ResolvedBinding) -> bool:
    return (
        resolved.binding.annotation is not None
        or resolved.home.file.declared_by(resolved.binding) is not None
    )


def _topmost(engine: Engine, bindings: list[ResolvedBinding]) -> list[ResolvedBinding]:
    """Slots without the methods that override another of them, which dispatch reaches anyway."""
    homes = {resolved.home for resolved in bindings if function_in(resolved)}
    mro = engine.hierarchy.mro
    return [s for s in bindings if not function_in(s) or homes.isdisjoint(mro(s.home)[1:])]
