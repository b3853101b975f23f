"""What a whole build leaves behind, so that single functions can later be resolved without it."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import starmap
from typing import NamedTuple, TypeVar, cast

import msgspec
from msgspec import Struct

from codehop_ingest.expressions import parts_of
from codehop_ingest.facts import FileFacts, ScopeKind, roots_of
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.counts import CallCounts
from codehop_ingest.graph.dependencies import Observation, Returned, Vocabulary
from codehop_ingest.language import ModuleMap
from codehop_ingest.resolve.argument_inference import InferenceTarget
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.program import File, outermost_function
from codehop_ingest.resolve.serialization import file_key
from codehop_queries.model.interface import Interface

T = TypeVar("T")

encode = msgspec.msgpack.Encoder().encode
_BUCKETS = 256

History = list[tuple[int, list[bytes]]]
"""What a parameter or a field is known to be, from the end of which round on."""


class Heading(NamedTuple):
    """The facts that a module map reads of every file."""

    path: str
    language: str
    package: str
    condition: str
    is_test: bool
    has_linkages: bool


class Whole(Struct):
    """What holds for the project as a whole, and what no amendment changes."""

    headings: list[Heading]
    manifests: dict[str, str]
    stubs: dict[str, dict[str, str]]
    """By language and stem, a stub's path."""
    member_names: tuple[set[str], set[str], set[str]]
    function_names: set[str]
    stored_names: set[str]
    setter_names: set[str]
    registry: dict[str, list[bytes]]
    vocabularies: dict[str, Vocabulary]
    package_keys: dict[str, set[str]]
    followed: set[str]
    """The files and functions that a pass over the whole project has looked into."""
    targets: set[str]
    stored: set[str]
    filled: set[str]
    called: set[tuple[str, str]]
    examined: set[str]
    unsuspected: set[str]


class Totals(Struct):
    calls: CallCounts
    callers: Mapping[str, int]
    masked_secrets: int = 0


class Inferred(Struct, omit_defaults=True):
    """What the rest of the project has made of one file's scopes, by their spelled names."""

    bases: dict[str, list[bytes]] = {}
    children: dict[str, list[str]] = {}
    extensions: dict[str, list[str]] = {}
    extended: dict[str, str] = {}
    history: dict[str, History] = {}
    returned: dict[str, tuple[Returned, Returned | None]] = {}


class Senders(NamedTuple):
    earliest: dict[str, int]
    """The functions or files that send an atom, each with the round in which it first does."""
    has_more: bool


Arrivals = dict[str, dict[bytes, Senders]]
"""By subject and atom."""


class Record:
    """Reads the entries that `entries_of` made, each only when it is needed."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read
        self._decoded: dict[str, object] = {}
        self.module_maps: dict[tuple[str, bool], ModuleMap] = {}
        """Those that readings have made, by language and whether of the edited facts."""

    def changed(self, entries: Mapping[str, bytes]) -> Record:
        """The same record, but for some entries."""
        other = Record(lambda key: entries[key] if key in entries else self._read(key))
        other._decoded = {key: each for key, each in self._decoded.items() if key not in entries}
        other.module_maps = self.module_maps
        return other

    @property
    def whole(self) -> Whole:
        return self.get("whole", Whole)

    def totals(self) -> Totals:
        return self.get("totals", Totals)

    def unfilled(self) -> set[str]:
        return self.get("unfilled", set[str])

    def interface(self) -> Interface:
        return self.get("interface", Interface)

    def facts(self, name: str) -> FileFacts:
        return self.get(f"facts {name}", FileFacts)

    def text(self, path: str) -> bytes:
        return self._read(f"text {path}")

    def inferred(self, file: File) -> Inferred:
        return self.get(f"inferred {file_key(file)}", Inferred)

    def arrivals(self, file: File) -> Arrivals:
        return self.get(f"arrivals {file_key(file)}", Arrivals)

    def observer(self, observation: Observation) -> str | None:
        """A file or a function that makes an observation; None if none does."""
        key = encode(observation)
        return self.get(_bucket(key), dict[bytes, str]).get(key)

    def get(self, key: str, kind: type[T]) -> T:
        if key not in self._decoded:
            self._decoded[key] = msgspec.msgpack.decode(self._read(key), type=kind)
        return cast(T, self._decoded[key])


def entries_of(
    builder: GraphBuilder, files: Sequence[FileFacts], totals: Totals
) -> Iterator[tuple[str, bytes]]:
    """All but the files' texts. Every key that may be asked for is there, so a gap is damage."""
    resolver = builder.resolver.engine
    stubs = [stub for program in resolver.programs for stub in program.stubs.values()]
    yield "whole", encode(_whole(builder, files))
    yield "unfilled", encode(unfilled_in(resolver))
    yield "totals", encode(totals)
    yield "interface", encode(builder.interface)
    yield from ((f"facts {facts.path}", encode(facts)) for facts in files)
    yield from ((f"facts {file_key(stub)}", encode(stub.facts)) for stub in stubs)
    inferred, arrivals = _inferred(builder), _arrivals(resolver)
    for file in (*resolver.files, *stubs):
        yield f"inferred {file_key(file)}", encode(inferred[file])
        yield f"arrivals {file_key(file)}", encode(arrivals[file])
    buckets: dict[str, dict[bytes, str]] = {f"observations {n}": {} for n in range(_BUCKETS)}
    for observation, observer in _observations(builder).items():
        key = encode(observation)
        buckets[_bucket(key)][key] = observer
    yield from ((name, encode(bucket)) for name, bucket in buckets.items())


def unfilled_in(resolver: Engine) -> set[str]:
    return set(map(resolver.serializer.scope_key, resolver.calls.unsubstituted))


def subject_name(resolver: Engine, subject: InferenceTarget) -> str:
    scope, key = subject
    return f"{resolver.serializer.scope_key(scope)}\0{'.' if isinstance(key, str) else '#'}{key}"


def _bucket(key: bytes) -> str:
    return f"observations {zlib.crc32(key) % _BUCKETS}"


def _whole(builder: GraphBuilder, files: Sequence[FileFacts]) -> Whole:
    resolver, dependencies, members = (
        builder.resolver.engine,
        builder.dependencies,
        builder.resolver.engine.members,
    )
    return Whole(
        headings=[
            Heading(f.path, f.language, f.package, f.condition, f.is_test, bool(f.linkages))
            for f in files
        ],
        manifests=builder.manifests,
        stubs={
            program.name: {stem: stub.facts.path for stem, stub in program.stubs.items()}
            for program in resolver.programs
        },
        member_names=(members.names, members.method_names, members.setter_names),
        function_names=members.function_names,
        stored_names=set(resolver.storers),
        setter_names=resolver.setter_names,
        registry={
            key: list(map(resolver.serializer.serialize, values))
            for key, values in resolver.registry.entries.items()
        },
        vocabularies=dependencies.vocabularies,
        package_keys=dependencies.package_keys,
        followed=dependencies.whole_files.union(
            *starmap(functions_with, dependencies.followed.items())
        ),
        targets=dependencies.targets,
        stored=dependencies.stored,
        filled=dependencies.filled,
        called=dependencies.called,
        examined=dependencies.examined,
        unsuspected=dependencies.unsuspected,
    )


def functions_with(file: File, expressions: set[int]) -> set[str]:
    found = set()
    for scope, root in roots_of(file.facts):
        function = outermost_function(file.scopes[scope].owner)
        pending = [root] if function and function.id not in found else []
        while pending and function:
            each = pending.pop()
            if id(each) in expressions:
                found.add(function.id)
                break
            pending += parts_of(each)
    return found


def _inferred(builder: GraphBuilder) -> Mapping[File, Inferred]:
    resolver, inferred = builder.resolver.engine, defaultdict[File, Inferred](Inferred)
    hierarchy, name_of, spelled = (
        resolver.hierarchy,
        resolver.serializer.scope_key,
        resolver.serializer.serialize,
    )
    for cls, bases in hierarchy.known_bases.items():
        if bases:
            inferred[cls.file].bases[name_of(cls)] = list(map(spelled, bases))
    for cls, children in hierarchy.children.items():
        inferred[cls.file].children[name_of(cls)] = list(map(name_of, children))
    for cls, extensions in hierarchy.extensions.items():
        inferred[cls.file].extensions[name_of(cls)] = list(map(name_of, extensions))
    for extension, cls in hierarchy.extended.items():
        inferred[extension.file].extended[name_of(extension)] = name_of(cls)
    for subject, history in resolver.inference.history.items():
        steps = [(number, list(map(spelled, values))) for number, values in history]
        inferred[subject[0].file].history[subject_name(resolver, subject)] = steps
    returned = builder.dependencies.returned
    for file in resolver.files:
        inferred[file].returned = {s.id: returned[s.id] for s in file.symbols if s.id in returned}
    return inferred


def _arrivals(resolver: Engine) -> Mapping[File, Arrivals]:
    arrivals: dict[File, Arrivals] = defaultdict(dict)
    for subject, arrived in resolver.inference.received.items():
        arrivals[subject[0].file][subject_name(resolver, subject)] = {
            resolver.serializer.serialize(atom): Senders(
                senders, len(senders) >= resolver.inference.most_callers
            )
            for atom, senders in arrived.items()
        }
    return arrivals


def _observations(builder: GraphBuilder) -> dict[Observation, str]:
    resolver, observations = builder.resolver.engine, dict(builder.dependencies.observations)
    for file in resolver.files:
        for cls in file.scopes_of(ScopeKind.CLASS):
            for name in cls.names:
                observations.setdefault(("member name", name), file.facts.path)
    for name, file in resolver.storers.items():
        observations["stored name", name] = file.facts.path
    return observations
