"""The scopes and type variables that a type is made of, as keys that tasks can depend on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope, member_key, top_key
from codehop_ingest.resolve.size_limits import nested_in
from codehop_ingest.resolve.values import (
    Class,
    Function,
    Instance,
    Module,
    ResolvedBinding,
    TypeVariable,
    Variable,
)
from codehop_ingest.tables import hash_of


class Mentioned(NamedTuple):
    subjects: frozenset[Scope | TypeVariable]
    hashes: frozenset[int]


def receiver_key(cls: str) -> str:
    """Read where a class is `self`, whose members may be those of its subclasses."""
    return f"self {cls}"


def importers_key(module: str) -> str:
    """Read where single members are taken from a module."""
    return f"importers {module}"


class Mentions(Part):
    def __post_init__(self) -> None:
        self.of = cache(self._of)

    def hashes(self, atoms: Iterable[Any]) -> set[int]:
        return set[int]().union(*[self.of(each).hashes for each in atoms])

    def scopes(self, atoms: Collection[Any]) -> set[int]:
        """`hashes`, less those of type variables."""
        subjects = {it for each in atoms for it in self.of(each).subjects}
        variables = (each for each in subjects if isinstance(each, TypeVariable))
        return self.hashes(atoms) - {hash_of(self.key_of(each)) for each in variables}

    def of_imports(self, file: File) -> Iterator[int]:
        """A file that takes one member from a module has seen no other."""
        for imported, modules in file.modules.items():
            if (name := file.taken.get(imported)) is None:
                yield from self.hashes(modules)
            for key in (it for each in modules if name for it in _top_keys(each)):
                yield from map(hash_of, _taken(key, name or ""))

    def key_of(self, subject: Scope | TypeVariable) -> str:
        if isinstance(subject, Scope):
            return subject.key
        return self._engine.serializer.variable_key(subject)

    def _of(self, atom: Any) -> Mentioned:
        subjects: set[Scope | TypeVariable] = set()
        keys = _top_keys(atom)
        if type(atom) is Instance or type(atom) is Class:
            subjects.add(atom.cls)
            keys += [receiver_key(atom.cls.key)] * atom.is_self
        elif type(atom) is Function:
            subjects.add(atom.scope)
        elif type(atom) is Variable and not atom.variable.file.is_stub:
            subjects.add(atom.variable)
        elif type(atom) is ResolvedBinding:
            is_top = atom.home.kind is ScopeKind.MODULE
            subjects.update(filter(None, (None if is_top else atom.home, atom.declared)))
            keys += _taken(atom.home.key, atom.name) if is_top else ()
        hashes = set(map(hash_of, [*keys, *map(self.key_of, subjects)]))
        for inner in (self.of(each) for values in nested_in(atom) for each in values):
            subjects |= inner.subjects
            hashes |= inner.hashes
        return Mentioned(frozenset(subjects), frozenset(hashes))


def _taken(module: str, name: str) -> tuple[str, str]:
    return member_key(module, name), importers_key(module)


def _top_keys(atom: Any) -> list[str]:
    if type(atom) is not Module or atom.location.package:
        return []
    return [top_key(atom.program.name, path) for path in atom.location.files]
