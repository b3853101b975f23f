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
    return not all(atom is UNKNOWN or is_empty(atom) for atom in engine.slots.values(found))


def undeclared(engine: Engine, receiver: Instance | Class, name: str, space: int) -> Found:
    """What is stored from outside under a name, and what subclasses have under it."""
    cls = receiver.cls
    metaclasses = [atom.cls for atom in metaclasses_of(engine, cls) if type(atom) is Instance]
    found: Found = engine.flows.stored([cls, *metaclasses], name)
    if receiver.is_self and name in engine.members.names:
        static, past = type(receiver) is Class, receiver.past
        below: dict[ResolvedBinding, None] = {}
        for sub in engine.hierarchy.descendants_adding(cls, name):
            for slot in engine.members.declarations(sub, name, space, static, past):
                if not engine.hierarchy.derives(cls, slot.home):
                    below[slot] = None
        found += tuple([
            ResolvedBinding(
                slot.home, slot.key, name, type(receiver)(slot.home, past=past and slot.home)
            )
            for slot in _topmost(engine, list(below))
        ])  # fmt: skip
    return found


def metaclasses_of(engine: Engine, cls: Scope) -> Values:
    for ancestor in engine.hierarchy.lineage(cls):
        if ancestor.facts.metaclass is not None:
            return engine.types.instances(ancestor.file, ancestor.facts.metaclass)
    return ()


def _is_declaration(slot: ResolvedBinding) -> bool:
    return (
        slot.binding.annotation is not None or slot.home.file.declared_by(slot.binding) is not None
    )


def _topmost(engine: Engine, slots: list[ResolvedBinding]) -> list[ResolvedBinding]:
    """Slots without the methods that override another of them, which dispatch reaches anyway."""
    homes = {slot.home for slot in slots if function_in(slot)}
    lineage = engine.hierarchy.lineage
    return [s for s in slots if not function_in(s) or homes.isdisjoint(lineage(s.home)[1:])]
