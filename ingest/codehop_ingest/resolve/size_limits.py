"""Limits the size of types. One that is built from itself would double at each step."""

from __future__ import annotations

from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    Function,
    Instance,
    Quoted,
    Values,
    union,
)

_LARGEST = 160
"""How many atoms a value may have in all, those in type arguments included."""


class SizeLimits:
    def __init__(self) -> None:
        self._known: dict[AtomicType, int] = {}

    def bounded(self, values: Values) -> Values:
        """Values with as many levels of type arguments as fit."""
        if len(values) == 1:
            only = values[0]
            if type(only) is Function and not only.type_arguments:
                if only.receiver is None or not only.receiver.arguments:
                    return values
            elif not (only.arguments if type(only) is Instance else nested_in(only)):
                return values
        for levels in (3, 2, 1, 0):
            if self._of_values(values) <= _LARGEST:
                break
            values = cut(values, levels)
        return values

    def _of_values(self, values: Values) -> int:
        size = len(values)
        for atom in values:
            if inner := nested_in(atom):
                if atom not in self._known:
                    self._known[atom] = sum(map(self._of_values, inner))
                size += self._known[atom]
        return size


def nested_in(atom: AtomicType) -> tuple[Values, ...]:
    """The values that an atom is made of."""
    if type(atom) is Instance:
        return atom.arguments + atom.items if atom.items else atom.arguments
    if type(atom) is Class:
        return atom.arguments
    if type(atom) is Function:
        receiver: tuple[Values, ...] = ((atom.receiver,),) if atom.receiver else ()
        given = atom.type_arguments
        return receiver + tuple([values for _, values in given]) if given else receiver
    return (atom.values,) if type(atom) is Quoted else ()


def cut(values: Values, levels: int) -> Values:
    """Values with at most so many levels of type arguments."""
    return union([[_cut_atom(atom, levels) if nested_in(atom) else atom for atom in values]])


def _cut_atom(atom: AtomicType, levels: int) -> AtomicType:
    def inner(values: Values) -> Values:
        return cut(values, levels - 1) if levels else ANYTHING

    if type(atom) is Instance and atom.items is not None and levels:
        items = tuple(map(inner, atom.items))
        return Instance(atom.cls, tuple(map(inner, atom.arguments)), items=items)
    if type(atom) is Instance or type(atom) is Class:
        return type(atom)(atom.cls, tuple(map(inner, atom.arguments)), atom.is_self, atom.super_of)
    if type(atom) is Function:
        receiver = atom.receiver and _cut_atom(atom.receiver, max(levels - 1, 0))
        assert receiver is None or (type(receiver) is Instance or type(receiver) is Class)
        return Function(
            atom.scope, receiver, tuple([(k, inner(v)) for k, v in atom.type_arguments])
        )
    return Quoted(inner(atom.values)) if type(atom) is Quoted else atom
