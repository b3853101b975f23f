"""Turns types into bytes and back, and names scopes, in a way that is the same in any process.

An edit inside one function changes nothing for the others, so incremental updates store them.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cache
from typing import Any

import msgspec

from codehop_ingest.expressions import TypeParameter, walk
from codehop_ingest.facts import roots_of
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
    def __post_init__(self) -> None:
        self.serialize = cache(lambda atom: _encode(self._plain(atom)))
        self._names: dict[Scope, str] = {}
        self._scopes: dict[str, Scope] = {}
        self._declared_in = cache(_type_parameters_in)
        self.met: list[Scope] | None = None
        """If it is a list, it gets each scope that a newly serialized atom mentions."""
        self.met_parameters: list[TypeVariable] | None = None

    def deserialize(self, data: bytes) -> AtomicType:
        return self._atom(msgspec.msgpack.decode(data))

    def scope_key(self, scope: Scope) -> str:
        """Its file, the symbol that owns it, and its number among that one's scopes of its kind."""
        if scope not in self._names:
            self._name_all(scope.file)
        return self._names[scope]

    def scope(self, name: str) -> Scope:
        if name not in self._scopes:
            self._name_all(self._file(name.partition("\0")[0]))
        return self._scopes[name]

    def _name_all(self, file: File) -> None:
        taken: Counter[str] = Counter()
        start, skip = file_key(file), len(file.facts.path)
        for scope in file.scopes:
            plain = f"{start}\0{scope.owner.id[skip:]}\0{scope.kind:d}"
            taken[plain] += 1
            name = self._names[scope] = f"{plain}.{taken[plain]}"
            self._scopes[name] = scope

    def _file(self, name: str) -> File:
        language, is_stub, path = name.split(" ", 2)
        program = next(each for each in self._engine.programs if each.name == language)
        return program.stubs[path.rpartition(".")[0]] if is_stub else program.files[path]

    def _plain(self, atom: AtomicType) -> _Plain:
        if type(atom) is Instance or type(atom) is Class:
            items = atom.items if type(atom) is Instance else None
            return [
                "instance" if type(atom) is Instance else "class",
                self._mention(atom.cls),
                [self._each(values) for values in atom.arguments],
                atom.is_self,
                atom.super_of and self._mention(atom.super_of),
                None if items is None else [self._each(values) for values in items],
            ]
        if type(atom) is Function:
            receiver = atom.receiver and self._plain(atom.receiver)
            pairs = [(self._plain_variable(k), self._each(v)) for k, v in atom.type_arguments]
            return ["function", self._mention(atom.scope), receiver, pairs]
        if type(atom) is Module:
            return ["module", atom.program.name, atom.location]
        if type(atom) is External:
            return ["external", atom.name, atom.certain]
        if type(atom) is Variable:
            return ["variable", self._plain_variable(atom.variable), atom.is_class]
        return ["quoted", self._each(atom.values)] if type(atom) is Quoted else ["unknown"]

    def _each(self, values: Values) -> list[_Plain]:
        return [self._plain(atom) for atom in values]

    def _mention(self, scope: Scope) -> str:
        if self.met is not None:
            self.met.append(scope)
        return self.scope_key(scope)

    def _plain_variable(self, variable: TypeVariable) -> _Plain:
        if variable.function is not None:
            if self.met_parameters is not None and variable.heir is None:
                self.met_parameters.append(variable)
            return [self._mention(variable.function), variable.position]
        file, declaration = variable.file, variable.declaration
        assert declaration is not None
        return next(
            [file_key(file), declaration.name, owner, place]
            for owner, same_named in self._declared_in(file)[declaration.name].items()
            for place, each in enumerate(same_named)
            if each is declaration
        )

    def _atom(self, plain: _Plain) -> AtomicType:
        match plain:
            case ["instance", cls, arguments, is_self, super_of, items]:
                row = None if items is None else self._all(items)
                after = super_of and self.scope(super_of)
                return Instance(self.scope(cls), self._all(arguments), is_self, after, row)
            case ["class", cls, arguments, is_self, super_of, _]:
                after = super_of and self.scope(super_of)
                return Class(self.scope(cls), self._all(arguments), is_self, after)
            case ["function", scope, receiver, given]:
                pairs = tuple((self._variable(key), self._values(each)) for key, each in given)
                bound = receiver and self._atom(receiver)
                assert bound is None or isinstance(bound, Instance | Class)
                return Function(self.scope(scope), bound, pairs)
            case ["module", language, [name, files, *rest]]:
                program = next(each for each in self._engine.programs if each.name == language)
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
            return self._engine.context.variable(self.scope(plain[0]), plain[1])
        file, (name, owner, place) = self._file(plain[0]), plain[1:]
        return self._engine.types.variable(file, self._declared_in(file)[name][owner][place])


def file_key(file: File) -> str:
    return file_name(file.program.name, file.facts.path, file.is_stub)


def file_name(language: str, path: str, is_stub: bool) -> str:
    return f"{language} {'stub' * is_stub} {path}"


def _type_parameters_in(file: File) -> dict[str, dict[str, list[TypeParameter]]]:
    """A file's type parameters, by name and by the symbol whose code declares them."""
    found: dict[str, dict[str, list[TypeParameter]]] = defaultdict(dict)
    for scope, root in roots_of(file.facts):
        for each in walk(root):
            if type(each) is TypeParameter:
                owner = file.scopes[scope].owner.id.removeprefix(file.facts.path)
                found[each.name].setdefault(owner, []).append(each)
    return found
