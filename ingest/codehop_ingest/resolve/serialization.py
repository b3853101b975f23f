"""Turns types into bytes and back, in a way that is the same in any process."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from codehop_ingest.expressions import TypeParameter, walk
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.language import Location
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.values import (
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Module,
    Quoted,
    TypeVariable,
    Values,
    Variable,
)

_encode = msgspec.msgpack.Encoder().encode
_Plain = list[Any]


class Serializer(Part):
    """A row may name what an edit has removed, until its own task has run again. Such a thing is
    left out, or is unknown."""

    def __post_init__(self) -> None:
        self.serialize = cache(lambda atom: _encode(self._plain(atom)))
        self._deserialize = cache(self._deserialized)
        self._declared_in = cache(_type_parameters_in)
        self._programs = {each.name: each for each in self._engine.programs}

    def spelled(self, values: Values) -> list[bytes]:
        return list(map(self.serialize, values))

    def values(self, spelled: Iterable[bytes]) -> Values:
        return tuple(map(self._deserialize, spelled))

    def scopes(self, keys: Iterable[str]) -> list[Scope]:
        found = []
        for key in keys:
            with suppress(LookupError):
                found.append(self._scope(key))
        return found

    def variable_key(self, variable: TypeVariable) -> str:
        return "#".join(map(str, self._plain_variable(variable)))

    def _deserialized(self, data: bytes) -> AtomicType:
        try:
            return self._atom(msgspec.msgpack.decode(data))
        except LookupError:
            return UNKNOWN

    def _scope(self, key: str) -> Scope:
        return self._file(key.partition("\0")[0]).by_key[key]

    def _file(self, key: str) -> File:
        language, is_stub, path = key.split(" ", 2)
        program = self._programs[language]
        return program.stubs[path.rpartition(".")[0]] if is_stub else program.files[path]

    def _plain(self, atom: AtomicType) -> _Plain:
        if type(atom) is Instance or type(atom) is Class:
            items = atom.items if type(atom) is Instance else None
            return [
                "instance" if type(atom) is Instance else "class",
                atom.cls.key,
                [self._each(values) for values in atom.arguments],
                atom.is_self,
                atom.super_of and atom.super_of.key,
                None if items is None else [self._each(values) for values in items],
            ]
        if type(atom) is Function:
            receiver = atom.receiver and self._plain(atom.receiver)
            pairs = [(self._plain_variable(k), self._each(v)) for k, v in atom.type_arguments]
            return ["function", atom.scope.key, receiver, pairs]
        if type(atom) is Module:
            return ["module", atom.program.name, atom.location]
        if type(atom) is External:
            return ["external", atom.name, atom.certain]
        if type(atom) is Variable:
            return ["variable", self._plain_variable(atom.variable), atom.is_class]
        return ["quoted", self._each(atom.values)] if type(atom) is Quoted else ["unknown"]

    def _each(self, values: Values) -> list[_Plain]:
        return [self._plain(atom) for atom in values]

    def _plain_variable(self, variable: TypeVariable) -> _Plain:
        if variable.function is not None:
            return [variable.function.key, variable.position]
        file, declaration = variable.file, variable.declaration
        assert declaration is not None
        return next(
            [file.key, declaration.name, owner, place]
            for owner, same_named in self._declared_in(file)[declaration.name].items()
            for place, each in enumerate(same_named)
            if each is declaration
        )

    def _atom(self, plain: _Plain) -> AtomicType:
        match plain:
            case ["instance", cls, arguments, is_self, super_of, items]:
                row = None if items is None else self._all(items)
                after = super_of and self._scope(super_of)
                return Instance(self._scope(cls), self._all(arguments), is_self, after, row)
            case ["class", cls, arguments, is_self, super_of, _]:
                after = super_of and self._scope(super_of)
                return Class(self._scope(cls), self._all(arguments), is_self, after)
            case ["function", scope, receiver, given]:
                pairs = tuple((self._variable(key), self._values(each)) for key, each in given)
                bound = receiver and self._atom(receiver)
                assert bound is None or isinstance(bound, Instance | Class)
                return Function(self._scope(scope), bound, pairs)
            case ["module", language, [name, files, *rest]]:
                program = self._programs[language]
                if not all(path in program.files for path in files):
                    return UNKNOWN
                return Module(program, Location(name, tuple(files), *rest))
            case ["external", name, certain]:
                return External(name, certain)
            case ["variable", variable, is_class]:
                return Variable(self._variable(variable), is_class)
            case ["quoted", values]:
                return Quoted(self._values(values))
        return UNKNOWN

    def _values(self, plain: list[_Plain]) -> Values:
        return tuple(map(self._atom, plain))

    def _all(self, plain: list[list[_Plain]]) -> tuple[Values, ...]:
        return tuple(map(self._values, plain))

    def _variable(self, plain: _Plain) -> TypeVariable:
        if len(plain) == 2:
            scope, position = self._scope(plain[0]), plain[1]
            if scope.kind is ScopeKind.FUNCTION and position >= len(scope.facts.parameters):
                raise LookupError(position)
            return self._engine.context.variable(scope, position)
        file, (name, owner, place) = self._file(plain[0]), plain[1:]
        return self._engine.types.variable(file, self._declared_in(file)[name][owner][place])


def _type_parameters_in(file: File) -> dict[str, dict[str, list[TypeParameter]]]:
    """A file's type parameters, by name and by the symbol whose code declares them."""
    found: dict[str, dict[str, list[TypeParameter]]] = defaultdict(dict)
    for scope, root in roots_of(file.facts):
        for each in walk(root):
            if type(each) is TypeParameter:
                owner = file.scopes[scope].owner.id.removeprefix(file.facts.path)
                found[each.name].setdefault(owner, []).append(each)
    return found
