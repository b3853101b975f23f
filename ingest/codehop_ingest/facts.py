"""What one file states, in a vocabulary that all languages share.

Facts depend on a file's path and bytes and on nothing else. Scopes, definitions and bindings refer
to each other by their positions in the lists of `FileFacts`; scope 0 is the file's own.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import Final

from msgspec import Struct

from codehop_ingest.expressions import END, EVERY, ORDINARY, Call, Expression

NOT_SOURCE: Final = "not source code"
"""Why a file that might have been a template is `Unreadable`. It is not listed as skipped."""


class Unreadable(Exception):
    """A file is not worth reading as source. The message is the reason shown to the user."""


class ScopeKind(IntEnum):
    MODULE = 0
    """A file, or a namespace inside one."""
    CLASS = 1
    """Anything with members: also an interface, a record type or an object literal."""
    FUNCTION = 2
    BLOCK = 3
    ALIAS = 4
    """Another name for the type in `returns`, with type parameters of its own."""
    EXTENSION = 5
    """Further members for the class that `bases[0]` names, declared outside it."""


class Flag:
    """Bits of `ScopeFacts.flags`."""

    GETTER: Final = 1
    """Runs when its name is read."""
    SETTER: Final = 2
    """Runs when its name is assigned to."""
    STATIC: Final = 4
    """Needs no instance, so a call through the class passes none."""
    CONSTRUCTOR: Final = 8
    OVERLOAD: Final = 16
    """One of several signatures under a name, of which a call's arguments pick one."""
    ABSTRACT: Final = 32
    """A function that has no body."""
    FINAL: Final = 64
    """Neither overrides nor is overridden, as a private method."""
    INTERFACE: Final = 128
    STRUCTURAL: Final = 256
    """An interface that any class with its methods implements, unasked."""
    FIELDS_ONLY: Final = 512
    """A class that takes over its bases' fields and elements but not their methods."""
    PRIVATE: Final = 1024
    """A method that only the files that declare its class can mean."""
    PACKAGE: Final = 2048
    """A method that only its own package can mean, or can have in order to implement it."""
    FRESH: Final = 4096
    """A method that overrides none of a base class's, though it may implement an interface's."""
    EXTENDS: Final = 8192
    """A function that may be called as a member of its first argument."""


class Visible(IntEnum):
    BOTH = 0
    INSIDE = 1
    """Only as a bare name: an import that is not exported, a type parameter."""
    OUTSIDE = 2
    """Only as a member of its module or class: `export { a as b }`, a field."""


class Side(IntEnum):
    BOTH = 0
    INSTANCE = 1
    STATIC = 2


class Passing(IntEnum):
    EITHER = 0
    """By position or by keyword."""
    KEYWORD = 1
    REST = 2
    REST_KEYWORDS = 3


class _Fact(Struct, array_like=True, omit_defaults=True, gc=False):
    pass


class Definition(_Fact):
    """A symbol: something that becomes a node."""

    name: str
    label: str
    """Class, Interface, Function, Method or Variable."""
    parent: int
    """The definition around it, or -1."""
    line: int
    """The line that holds the name."""
    end_line: int
    first_line: int = 0
    """Where it starts, if decorators or modifiers stand above the name."""
    signature: str = ""
    doc: str = ""
    is_test: bool = False
    """For a test in a file that is otherwise none."""
    qualifier: str = ""
    """What goes before the name in its id if `parent` cannot tell, such as a receiver's type."""
    overload: str = ""
    """What goes after the name in its id if the name alone is taken, such as `(int,String)`."""
    decorators: tuple[Call, ...] = ()
    """Each decorator's application to it, evaluated in the scope of its parent."""
    declarations: tuple[str, ...] = ()
    """The id that it would have in each other file that declares it without defining it."""


class Binding(_Fact):
    """A name given a value or a type in a scope.

    The default positions make it hold throughout the scope. Where order matters, it holds for
    certain from `at` to `end`, hiding earlier bindings; it may hold again from `resumes` on; and
    it may hold between `loop` and `at`, having come round a loop.
    """

    name: str
    scope: int
    value: Expression | None = None
    annotation: Expression | None = None
    """The declared type, which wins over the value."""
    at: int = 0
    end: int = END
    resumes: int = END
    loop: int = END
    origin: int = -1
    """The scope whose code computes the value, if that is not `scope`."""
    definition: int = -1
    """The Variable that it declares or writes to. A function or class is known by its scope."""
    space: int = ORDINARY
    visible: Visible = Visible.BOTH
    side: Side = Side.BOTH
    is_alias: bool = False
    """The name only stands for what the value names, as an import does."""
    is_inherited: bool = True
    """False for a member that subclasses lack, so that its name means something else there."""
    line: int = 0
    """That of an object literal's key."""


class Parameter(_Fact):
    """A parameter. A method's receiver is not one."""

    binding: int
    """Its name and type. The binding's value, if any, says what the parameter always is."""
    passing: Passing = Passing.EITHER
    optional: bool = False
    default: Expression | None = None
    each: Expression | None = None
    """The type of each argument that a rest parameter gathers."""


class ScopeFacts(_Fact):
    kind: ScopeKind
    parent: int
    definition: int = -1
    """The symbol that it is, if any. Code in a nameless scope belongs to the symbol around it."""
    flags: int = 0
    parameters: tuple[Parameter, ...] = ()
    returns: Expression | None = None
    """The declared type of a call's result."""
    result: Expression | None = None
    """What the body returns, wrapped as a caller gets it if it is a generator or a coroutine."""
    bases: tuple[Expression, ...] = ()
    type_parameters: tuple[Expression, ...] = ()
    """Expressions that evaluate to its type variables in order; other values are passed over."""
    guard: Expression | None = None
    """The type that a true result vouches for."""
    metaclass: Expression | None = None
    delegates: tuple[Expression, ...] = ()
    """Values whose members are used where a class lacks one. They make no edges."""
    variant: str = ""
    """Overloads that share this are variants of one: a call that picks one picks them all."""


class Statement(_Fact):
    """An expression that is evaluated and not bound to a name."""

    scope: int
    expression: Expression


class Store(_Fact):
    """A write of `value` to the member of `target` whose name is the string `key`."""

    scope: int
    target: Expression
    key: Expression
    value: Expression
    line: int
    is_update: bool = False
    """It reads the member too, as `+=` does, and no other fact says so."""


class Wildcard(_Fact):
    """All the members of `source`, brought into a scope."""

    scope: int
    source: Expression
    space: int = EVERY
    visible: Visible = Visible.BOTH


class Linkage(_Fact):
    """What a file puts under a name that all files share. Only its module map reads this."""

    name: str
    """With the namespaces and classes around it."""
    scope: int
    """The scope that binds it or, with no `binding`, the namespace or extension that it is."""
    binding: int = -1
    signature: str = ""
    """What tells it from other functions of its name."""
    is_internal: bool = False
    """Only its own file can mean it, and those that include that file."""
    prototype: Definition | None = None
    """Set if it is only declared here: the symbol that stands for it if no file defines it."""


class Secret(_Fact):
    """A password, key or token, which is masked in all that is stored."""

    rule: str
    """What gave it away."""
    spans: tuple[tuple[int, int], ...]
    """Where its parts start and end, in characters."""
    text: str = ""


class FileFacts(_Fact):
    path: str
    language: str
    lines: int
    scopes: list[ScopeFacts]
    definitions: list[Definition]
    bindings: list[Binding]
    statements: list[Statement]
    stores: list[Store]
    wildcards: list[Wildcard]
    problems: list[str]
    """Syntax errors. What could be read around them is here all the same."""
    doc: str = ""
    is_test: bool = False
    package: str = ""
    """The package that the file declares itself part of."""
    public: list[str] | None = None
    """The names that a wildcard takes from the file, if it lists them."""
    condition: str = ""
    """When the file is part of a build, in words that the language's module map understands."""
    includes: tuple[str, ...] = ()
    """The specifiers of the files whose text it takes in."""
    linkages: tuple[Linkage, ...] = ()
    unread_names: tuple[str, ...] = ()
    """The names that its code uses in places which no other fact stands for."""
    unread_words: tuple[str, ...] = ()
    """The names in those of its strings that no other fact holds, such as the long ones."""
    secrets: tuple[Secret, ...] = ()
    generated: str = ""
    """`minified` if the front end finds it so. `extract` adds `vendored` and `generated`."""
    dialect: str = ""
    """Whose syntax a template has, if it has any tag."""


def roots_of(facts: FileFacts) -> Iterator[tuple[int, Expression]]:
    """Each whole expression of a file but its decorators, with the scope that evaluates it."""
    for binding in facts.bindings:
        for value in filter(None, (binding.value, binding.annotation)):
            yield binding.origin if binding.origin >= 0 else binding.scope, value
    for statement in facts.statements:
        yield statement.scope, statement.expression
    for store in facts.stores:
        yield from ((store.scope, part) for part in (store.target, store.key, store.value))
    for index, scope in enumerate(facts.scopes):
        single = scope.result, scope.returns, scope.guard, scope.metaclass
        given = (part for each in scope.parameters for part in (each.default, each.each))
        for part in (*single, *given, *scope.bases, *scope.type_parameters, *scope.delegates):
            if part is not None:
                yield index, part
