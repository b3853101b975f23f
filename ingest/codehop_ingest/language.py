"""What a language supplies: a front end, a module map and a record of rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import ClassVar, NamedTuple

from codehop_ingest.facts import FileFacts


class Location(NamedTuple):
    """A module: the project's files that make it up, or a name in an external package."""

    name: str
    """The dotted name, or for an external module the name of its stub if it has one."""
    files: tuple[str, ...] = ()
    package: str = ""
    """The external package that provides it; empty for the project's own modules."""
    key: str = ""
    """Whatever else the module map needs to find the module's children."""


class ModuleMap:
    """Which files an import means. Built once from a language's files and the manifests."""

    def name_of(self, path: str) -> str:
        """The dotted name that qualifies a file's symbols."""
        raise NotImplementedError

    def name_of_stub(self, stem: str) -> str:
        """The name of the external module that a stub file describes."""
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
    """How to get an `Element`: each step reads a member of the last, and calls it if it can."""

    steps: tuple[str, ...]
    or_self: bool = False
    """A value that lacks the first member is its own result, as with `await 1`."""
    yielded: int | None = None
    """From a function, the argument at this position that it passes to the callback it takes."""


@dataclass(frozen=True)
class InheritedMembers:
    """Member lookup in which a class has what it or its ancestors declare."""

    order: MemberOrder = MemberOrder.C3
    catch_all: str = ""
    """The member that stands for every member that an instance's class does not declare."""
    descriptor: str = ""
    """The member of a class attribute that gives the attribute's value when it is read."""


@dataclass(frozen=True)
class TraitMembers(InheritedMembers):
    """Member lookup in which `impl` blocks add methods and interfaces to types, as in Rust.

    An extension's `bases` are a pattern of types, and the interface that it implements, if any.
    A type argument may be given by name, as a `TypeParameter` with a default.
    """

    order: MemberOrder = MemberOrder.BREADTH_FIRST
    deref: str = ""
    """The method whose result has the members that an instance lacks."""
    external_aliases: frozenset[str] = frozenset()
    """The prelude classes that external types of the same names are taken for."""


@dataclass(frozen=True)
class FirstFitting:
    """Overloads are signatures of one function, and a call takes the first that fits."""

    by_type: ClassVar[bool] = False
    """Methods of one name are distinct functions if their parameters' types differ."""
    extension_functions: ClassVar[bool] = False
    inherited: bool = False
    """A class's overloads add to its ancestors' of that name, and do not hide them."""


@dataclass(frozen=True)
class MostSpecific(FirstFitting):
    """Each overload is a function of its own, and a call takes the most specific that fits."""

    by_type = True
    inherited: bool = True


@dataclass(frozen=True)
class NearestClass(MostSpecific):
    """The most specific overload of the nearest class that has a fitting one, as in C#. If none
    has, a function in the space EXTENDING that takes the receiver as its first argument."""

    extension_functions = True


@dataclass(frozen=True)
class ByTrait(FirstFitting):
    """A call takes the method of the interface that is in scope. It needs `TraitMembers`."""


@dataclass(frozen=True)
class TypeRules:
    """When two types are the same, and when one is accepted for another."""

    primitives: frozenset[str] = frozenset()
    """The prelude classes that admit no null, and fit others only by `conversions`."""
    conversions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a prelude class, the others that an argument of it is accepted as."""
    converts_from: str = ""
    """The member of a class whose types are accepted in the place of an instance."""
    converts_to: str = ""
    """The member of a class as whose types an instance is accepted."""
    reified: frozenset[str] = frozenset()
    """The prelude classes, such as arrays, whose type arguments tell signatures apart."""
    reifies_all: bool = False
    """The type arguments of every class tell signatures apart."""
    functional_interfaces: bool = False
    """A lambda can stand for an interface that has one abstract method."""
    unwrappers: tuple[str, ...] = ()
    """The methods that return what an external value holds, as an `Element` of it does."""


@dataclass(frozen=True)
class WildcardRules:
    """What a wildcard import brings in."""

    takes: Callable[[str], bool] = lambda name: True
    """Whether it takes a name from a file that lists no public names."""
    reexports: Callable[[int, int], bool] = lambda own, sought: True
    """Given its space and that of a search from another file, whether the search follows it."""
    add_up: bool = False
    """Of several wildcards that bring a name, each counts. Otherwise the last wins."""


@dataclass(frozen=True)
class Rules:
    """The ways in which languages differ, as far as the resolver must know."""

    stubs: Path
    """A folder of declarations in the language itself; `a.b.EXT` describes the module `a.b`."""
    prelude: tuple[str, ...]
    """The stub modules whose names every file sees."""
    is_builtin: Callable[[str], bool]
    """Whether a name that nothing binds comes from the platform, and so is external."""
    is_standard: Callable[[str], bool] = lambda package: False
    """Whether a dotted name that starts with this word is of the standard library."""
    capitalizes_values: bool = False
    """Whether an external field or variable is capitalized as a class is."""
    members: InheritedMembers = field(default_factory=InheritedMembers)
    """How a member is found on a class. `resolve/engine.py` names the class that does it."""
    overloads: FirstFitting = field(default_factory=FirstFitting)
    """How a call chooses among functions of one name. Its class is named there too."""
    types: TypeRules = field(default_factory=TypeRules)
    wildcards: WildcardRules = field(default_factory=WildcardRules)
    protocols: Mapping[str, Protocol] = field(default_factory=dict)
    """By `Element.protocol`. An `Apply` on a value uses the protocol "index"."""
    root_class: str = ""
    """The prelude class that ends every class's ancestry."""
    constructors: tuple[str, ...] = ()
    """The members that a construction runs."""
    inherits_constructors: bool = True
    call_member: str = ""
    """The member that runs when an instance is called."""
    default_export: str = ""
    """The member of a module that stands for the module where it is called or lacks a member."""
    implicit_receiver: bool = False
    """A bare name inside a class may be a member, inherited ones included."""
    explicit_receiver: bool = False
    """An instance method that is reached through its class takes the instance as an argument."""
    annotates_by_name: bool = False
    """An annotation may name a model that its file does not import."""
    closures_see_later: bool = False
    """A function sees the bindings that the scopes around it make after it."""
    dynamic: bool = False
    """Members need no declaration: they may be assigned elsewhere or come from a subclass. The
    type of a parameter that has none is inferred from the arguments that it gets."""
    virtual: bool = True
    """A method overrides those of its classes' bases, and not only those of interfaces."""
    members_look_like_types: bool = False
    """An external name may be a type or a property, which may hold anything."""
    type_tests: tuple[str, ...] = ()
    """The built-in functions that use their last argument only as a type."""
    unbound_types_are_external: bool = False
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
    refusal: str = ""
    """Why the language's own compiler refuses it. The parser accepts more than that does."""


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
    has_literal_types: bool = False
    """Whether a string may be a type argument, as in `Token<"access">`."""
    has_arrow_properties: bool = False
    """Whether `string Name => value` declares a value."""


class WordSyntax(NamedTuple):
    """Patterns that tell code from comments and strings, for counting the names in a file.

    `languages/unread.py` compares those counts with the facts. By default, all text is code.
    """

    inert: str = "(?!)"
    """Comments, and whatever else uses no name."""
    strings: str = "(?!)"
    directives: Callable[[str], str] = lambda path: "(?!)"
    """By a file's path: a pattern whose groups are the parts of comments that a tool reads."""
    keywords: str = ""
    """Those that are also common names of symbols."""
    has_docstrings: bool = False
    qualifies_each: bool = False
    """Each method that is defined outside its type repeats the type's name."""


@dataclass(frozen=True)
class Language:
    name: str
    extract: Callable[[str, bytes], FileFacts]
    """From a path and its source, as UTF-8 with LF line ends, to facts."""
    module_map: Callable[[Sequence[FileFacts], Mapping[str, str]], ModuleMap]
    """From the language's files and the text of every manifest, by path."""
    rules: Rules
    lexicon: Lexicon
    word_syntax: WordSyntax = field(default_factory=WordSyntax)
    strip: Callable[[FileFacts, bytes], Stripped] = lambda _, code: Stripped(code, set(), {}, set())
    """Lets `impact --diff` tell an edit of code from one of comments or imports."""
    joins_files: bool = False
    """Its module map reads all the facts of every file, and its `joined` adds to them."""
    dialects: tuple[str, ...] = ()
    """The other values of `FileFacts.language` that `extract` gives. Their files see each other."""
    source_of: Callable[[bytes], bytes] = lambda text: text
    """The part of a file's text that is read and stored, with every line in its place."""
    code_of: Callable[[str, bytes], bytes] = lambda path, source: source
    """A source in the syntax of `word_syntax`. See `languages/embedded.py`."""

    def reads(self, language: str) -> bool:
        """Whether a value of `FileFacts.language` is its own."""
        return language == self.name or language in self.dialects
