"""A resolver that loads a file only when it is reached, and recalls what a whole build inferred."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar, cast

from codehop_ingest.amend.record import Heading, History, Record, subject_name
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Language, ModuleMap, TraitMembers
from codehop_ingest.languages import languages_of
from codehop_ingest.resolve.argument_inference import ArgumentInference, InferenceTarget
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.hierarchy import Hierarchy
from codehop_ingest.resolve.program import File, Program, Scope
from codehop_ingest.resolve.serialization import file_name
from codehop_ingest.resolve.sites.collect import Site, sites_of
from codehop_ingest.resolve.values import Values
from codehop_queries.model.amendment import Unfit

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recalled(Engine):
    """`edited` takes the place of the record's facts. `read` are the files to be resolved."""

    def __init__(
        self, record: Record, edited: Mapping[str, FileFacts], read: Iterable[str]
    ) -> None:
        self.record, whole = record, record.whole
        self.sites: dict[File, list[Site]] = {}
        self.edited = edited
        self.programs = [
            _World(self, language, own)
            for language in languages_of(each.path for each in whole.headings)
            if (own := [each for each in whole.headings if language.reads(each.language)])
        ]
        # Where any file may implement an interface for any type, all of them are needed anyway.
        needs_all = any(
            isinstance(self._world_of(path).rules.members, TraitMembers) for path in read
        )
        self._assemble(Hierarchy if needs_all else _Hierarchy, _Flows)
        members = self.members
        members.names, members.method_names, members.setter_names = whole.member_names
        members.function_names = whole.function_names
        self.setter_names = whole.setter_names
        self.registry.entries = _OnDemand(
            lambda key: self.values(whole.registry[key]), whole.registry
        )
        if needs_all:
            self.build_hierarchy()

    def file(self, path: str) -> File:
        return self._world_of(path).files[path]

    def _world_of(self, path: str) -> Program:
        return next(program for program in self.programs if path in program.files)

    def facts(self, path: str) -> FileFacts:
        return self.edited.get(path) or self.record.facts(path)

    def subject(self, name: str) -> InferenceTarget:
        """The inverse of `subject_name`."""
        *scope, rest = name.split("\0", 3)
        try:
            found = self.serializer.scope("\0".join(scope))
        except LookupError as error:
            raise Unfit("other code holds something that the edit removes") from error
        return found, rest[1:] if rest[0] == "." else int(rest[1:])

    def values(self, spelled: Iterable[bytes]) -> Values:
        try:
            return tuple(map(self.serializer.deserialize, spelled))
        except LookupError as error:
            raise Unfit("other code holds something that the edit removes") from error


class _World(Program):
    def __init__(self, resolver: Recalled, language: Language, files: Sequence[Heading]) -> None:
        self.name, self.rules = language.name, language.rules
        self._resolver, self._language, self._files = resolver, language, files
        self.files = _OnDemand(self._file, dict.fromkeys(each.path for each in files))
        self.stubs = _OnDemand(self._stub, resolver.record.whole.stubs[self.name])

    @cached_property
    def modules(self) -> ModuleMap:  # type: ignore[override]
        resolver, record = self._resolver, self._resolver.record
        key = self.name, bool(resolver.edited)
        if key not in record.module_maps:
            files = [
                resolver.facts(f.path) if f.has_linkages else cast(FileFacts, _Facts(resolver, f))
                for f in self._files
            ]
            record.module_maps[key] = self._language.module_map(files, record.whole.manifests)
        return record.module_maps[key]

    def _file(self, path: str) -> File:
        resolver = self._resolver
        file = File(self, self.modules.joined(resolver.facts(path)), self.modules.name_of(path))
        resolver.sites[file] = sites_of(file, resolver.context)  # It notes what surrounds lambdas.
        return file

    def _stub(self, stem: str) -> File:
        record = self._resolver.record
        facts = record.facts(
            file_name(self.name, record.whole.stubs[self.name][stem], is_stub=True)
        )
        return File(self, facts, self.modules.name_of_stub(stem), is_stub=True)


class _Facts:
    """A file's facts, which are loaded only if more than their heading is read."""

    def __init__(self, resolver: Recalled, heading: Heading) -> None:
        self._resolver = resolver
        self.path, self.language, self.package, self.condition, self.is_test, _ = heading

    def __getattr__(self, name: str) -> Any:
        return getattr(self._resolver.facts(self.path), name)


class _OnDemand(Mapping[Key, Value], Generic[Key, Value]):
    """A mapping whose values are made when first asked for. `make` gives None for a missing one."""

    def __init__(
        self, make: Callable[[Key], Value | None], keys: Mapping[Key, object] | None = None
    ) -> None:
        self._make, self._keys = cache(make), keys

    def __getitem__(self, key: Key) -> Value:
        value = self._make(key) if self._keys is None or key in self._keys else None
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: Any) -> bool:
        return self._make(key) is not None if self._keys is None else key in self._keys

    def __iter__(self) -> Iterator[Key]:
        if self._keys is None:
            raise Unfit("it needs all the project's classes")
        return iter(self._keys)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Hierarchy(Hierarchy):
    def __init__(self, resolver: Recalled) -> None:
        super().__init__(resolver)
        self.is_built, self._recalled = True, resolver
        name_of, scope = resolver.serializer.scope_key, resolver.serializer.scope
        inferred = resolver.record.inferred

        def scopes(names: list[str] | None) -> list[Scope] | None:
            return None if names is None else list(map(scope, names))

        def extended(each: Scope) -> Scope | None:
            name = inferred(each.file).extended.get(name_of(each))
            return scope(name) if name else None

        self.children = _OnDemand(lambda cls: scopes(inferred(cls.file).children.get(name_of(cls))))
        self.extensions = _OnDemand(
            lambda cls: scopes(inferred(cls.file).extensions.get(name_of(cls)))
        )
        self.extended = _OnDemand(extended)

    def bases(self, cls: Scope) -> Values:
        if cls not in self.known_bases:
            resolver = self._recalled
            spelled = resolver.record.inferred(cls.file).bases.get(
                resolver.serializer.scope_key(cls)
            )
            self.known_bases[cls] = resolver.values(spelled or ())
        return self.known_bases[cls]


class _Flows(ArgumentInference):
    """What arrives is only collected. What is read is what the whole build knew in that round."""

    def __init__(self, resolver: Recalled) -> None:
        super().__init__(resolver)
        self.stored_names, self._recalled = resolver.record.whole.stored_names, resolver
        self.most_callers, self._rounds_ended = math.inf, 0
        self._read: dict[InferenceTarget, History] = {}
        self._values_of = cache(resolver.values)

    def publish(self, round_number: int, reached: Iterable[InferenceTarget]) -> list[Hashable]:
        for subject in reached:
            for atom in self.received[subject]:
                self._recalled.serializer.serialize(
                    atom
                )  # So that it is known to have left its function.
        self._rounds_ended = round_number + 1
        return [each for each, steps in self._read.items() if round_number in dict(steps)]

    def _values(self, subject: InferenceTarget) -> Values:
        resolver = self._recalled
        resolver.memo.depend_on(subject)
        if subject not in self._read:
            history = resolver.record.inferred(subject[0].file).history
            self._read[subject] = history.get(subject_name(resolver, subject), [])
        known = [atoms for number, atoms in self._read[subject] if number < self._rounds_ended]
        return self._values_of(tuple(known[-1])) if known else ()
