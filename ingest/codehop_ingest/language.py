"""What a language supplies: a front end, a module map and a record of rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from codehop_ingest.facts import FileFacts


class Location(NamedTuple):
    """A module: the project's files that make it up, or a name in an outside package."""

    name: str
    """The dotted name, or for an outside module the name of its stub if it has one."""
    files: tuple[str, ...] = ()
    package: str = ""
    """The outside package that provides it; empty for the project's own modules."""
    key: str = ""
    """Whatever else the module map needs to find the module's children."""


class ModuleMap:
    """Which files an import means. Built once from a language's files and the manifests."""

    def name_of(self, path: str) -> str:
        """The dotted name that qualifies a file's symbols."""
        raise NotImplementedError

    def name_of_stub(self, stem: str) -> str:
        """The name of the outside module that a stub file describes."""
        return stem

    def locate(self, importer: str, specifier: str) -> Location | None:
        """The module that a file imports; None if it should be in the project and is not."""
        raise NotImplementedError

    def child(self, module: Location, name: str) -> Location | None:
        """The module that is reached as a member of one of the project's modules."""
        return None

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        """The modules whose names a file sees without importing them, nearest first."""
        return ()

    def scopes_binding(
        self, module: Location, name: str, space: int
    ) -> Sequence[tuple[str, int]] | None:
        """Where any file may add to a module: the files and scopes that bind one of its members.

        None if a module's members are those at the top of its `files`.
        """
        return None

    def files_used(self, importer: FileFacts, module: Location) -> Sequence[str]:
        """Those of a module's files that importing it depends on."""
        return module.files

    def joined(self, facts: FileFacts) -> FileFacts:
        """A file's facts, completed by what other files declare about its symbols."""
        return facts

    def built_together(self, path: str, other: str) -> bool:
        """Whether some build holds both files, going by their `condition`."""
        return True


class MemberOrder(Enum):
    """The order in which a class's ancestors are searched for a member."""

    C3 = "c3"
    BREADTH_FIRST = "breadth first"


class Protocol(NamedTuple):
    """How an `Element` is drawn: each step reads a member of the last, and calls it if it can."""

    steps: tuple[str, ...]
    or_self: bool = False
    """A value that lacks the first member is its own result, as with `await 1`."""
    yielded: int | None = None
    """From a function, the argument at this position that it passes to the callback it takes."""


@dataclass(frozen=True)
class Rules:
    """The ways in which languages really differ, as far as the resolver must know."""

    stubs: Path
    """A folder of declarations in the language itself; `a.b.EXT` describes the module `a.b`."""
    prelude: tuple[str, ...]
    """The stub modules whose names every file sees."""
    is_builtin: Callable[[str], bool]
    """Whether a name that nothing binds comes from the platform, and so is external."""
    protocols: Mapping[str, Protocol] = field(default_factory=dict)
    """By `Element.protocol`. An `Apply` on a value uses the protocol "index"."""
    root_class: str = ""
    """The prelude class that ends every class's ancestry."""
    member_order: MemberOrder = MemberOrder.C3
    constructors: tuple[str, ...] = ()
    """The members that a construction runs."""
    inherits_constructors: bool = True
    call_member: str = ""
    """The member that runs when an instance is called."""
    catch_all_member: str = ""
    """The member that stands for every member that an instance's class does not declare."""
    descriptor_member: str = ""
    """The member of a class attribute that gives the attribute's value when it is read."""
    default_export: str = ""
    """The member of a module that stands for the module where it is called or lacks a member."""
    in_wildcard: Callable[[str], bool] = lambda name: True
    """Whether a wildcard takes a name from a file that lists no public names."""
    shows_wildcard: Callable[[int, int], bool] = lambda own, sought: True
    """Given a wildcard's space and that of a search from another file, whether it leads further."""
    wildcards_add_up: bool = False
    """Of several wildcards that offer a name, each counts, as a variant for some builds."""
    implicit_receiver: bool = False
    """A bare name inside a class may be a member, inherited ones included."""
    closures_see_later: bool = False
    """A function sees the bindings that the scopes around it make after it."""
    explicit_receiver: bool = False
    """An instance method that is reached through its class takes the instance as an argument."""
    dynamic: bool = False
    """Members need no declaration: they may be assigned from outside or come from a subclass, and
    the arguments that reach a parameter with no type stand in for one."""
    virtual: bool = True
    """A method overrides those of its classes' bases, and not only those of interfaces."""
    overloads_by_type: bool = False
    """Methods of one name are distinct if their parameters' types are, across all ancestors."""
    all_bounds_hold: bool = False
    """An argument must fit each of a type variable's bounds, which are never a union's options."""
    functional_interfaces: bool = False
    """A lambda can stand for an interface that has one abstract method."""
    conversions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a prelude class, the others that an argument of it is accepted as."""
    reified: frozenset[str] = frozenset()
    """The prelude classes, such as arrays, whose type arguments tell signatures apart."""
    primitives: frozenset[str] = frozenset()
    """The prelude classes that admit no null, and fit others only by `conversions`."""
    implements_apart: bool = False
    """An extension is for a pattern of types, and may implement the interface in its `bases[1]`.
    A type argument may be given by name, as a `TypeParameter` with a default."""
    pointee_member: str = ""
    """With `implements_apart`, the method whose result has the members that an instance lacks."""
    outside_aliases: frozenset[str] = frozenset()
    """With `implements_apart`, the prelude classes that outside types of their names stand for."""
    unwrappers: tuple[str, ...] = ()
    """The methods that give what an outside value holds, as drawing an `Element` from it does."""
    reads_methods: bool = True
    """False if only a path, which is sought in several spaces, can take a method as a value."""
    conversion_member: str = ""
    """The member of a class whose types are accepted in the place of an instance."""
    converted_member: str = ""
    """The member of a class as whose types an instance is accepted."""
    reifies_generics: bool = False
    """The type arguments of every class tell signatures apart, as those of `reified` do."""
    nearest_overloads: bool = False
    """An overload that fits hides those of its class's ancestors, however well they fit."""
    extension_functions: bool = False
    """A function in the space EXTENDING is called if a receiver has no fitting member itself."""
    members_look_like_types: bool = False
    """Spelling does not tell an outside type from an outside property, which may hold anything."""
    hides_overloads: bool = False
    """A class's methods of one name hide all that its ancestors have under that name."""
    unbound_types_are_outside: bool = False
    """A type that nothing binds is external, because no import tells where a name comes from."""


Count = tuple[str, int]
"""What sets an auto-numbered constant: the last value written, and the distance from it."""


class Stripped(NamedTuple):
    """A source with its comments and imports blanked out, and what else a diff needs of it."""

    code: bytes
    import_words: set[str]
    counts: dict[tuple[int, str], Count]
    """By each constant's line and name."""
    call_lines: set[int]
    """Where a call starts that is a whole statement at the top of the file."""


@dataclass(frozen=True)
class Lexicon:
    """What masking must know of a language's syntax to find secrets without parsing it."""

    literals: tuple[str, ...]
    """A pattern for each kind of string and comment, with one group for its content. One that is
    never closed must match to the end of the text or line, so that nothing is scanned twice."""
    interpolation: str = r"(?:f|fr|\$|\$@)[\"']$"
    """Matches the prefix and opening quote of a string that may hold code."""
    colon_opens_block: bool = False
    joins_adjacent_strings: bool = False
    has_arrow_properties: bool = False
    """Whether `string Name => value` declares a value."""


@dataclass(frozen=True)
class Language:
    name: str
    extract: Callable[[str, bytes], FileFacts]
    """From a path and its source, as UTF-8 with LF line ends, to facts."""
    module_map: Callable[[Sequence[FileFacts], Mapping[str, str]], ModuleMap]
    """From the language's files and the text of every manifest, by path."""
    rules: Rules
    lexicon: Lexicon
    strip: Callable[[FileFacts, bytes], Stripped] = lambda _, code: Stripped(code, set(), {}, set())
    """Lets `impact --diff` tell an edit of code from one of comments or imports."""
    dialects: tuple[str, ...] = ()
    """The other values of `FileFacts.language` that `extract` gives. Their files see each other."""

    def reads(self, language: str) -> bool:
        """Whether a value of `FileFacts.language` is its own."""
        return language == self.name or language in self.dialects
