"""The small expression language that every front end lowers its source to.

Types are written in it too. An expression that names a class evaluates to that class, and wherever
a field asks for a *type* (an annotation, a cast, a type argument) the resolver takes the class's
instances. A function type is a `Declared` function scope with no body, and a record type is a
`Declared` class scope with no definition.

Each piece of source stands once in a file's facts, so that each call is counted once. A front end
that needs a value twice binds it to a temporary name (`FactsBuilder.share`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import IntEnum, IntFlag
from operator import attrgetter
from typing import Any, Final, TypeAlias, final

from msgspec import Struct

# Namespaces, as bits. A name sees the bindings with which it shares a bit.
VALUE: Final = 1
TYPE: Final = 2
METHOD: Final = 4
INJECTED: Final = 8
"""What a framework hands to a parameter by its name, such as a test fixture."""
EXTENDING: Final = 16
"""The functions that may be called as members of their first argument."""
UNEXPORTED: Final = 1 << 16
"""A language's own bits from this one up hold names that other projects cannot see."""
ORDINARY: Final = VALUE | TYPE | METHOD
EVERY: Final = ORDINARY | INJECTED

# Special values for a scope's index in a `Name`.
BEYOND_FILE: Final = -1
"""Look past everything that the file itself binds."""
PRELUDE: Final = -2
"""Look only among the language's built-in names, which the file cannot shadow."""

END: Final = 2**40
"""A position after everything in a file."""

VALUES: Final = "__value__"
"""The protocol by which a table's literal takes in another table."""

# Labels of a call's arguments. Any other label is the keyword that the argument is passed under.
POSITIONAL: Final = ""
SPREAD: Final = "*"
SPREAD_KEYWORDS: Final = "**"


class CallKind(IntEnum):
    CALL = 0
    NEW = 1
    """Written as a construction, so the result is an instance even of an unknown class."""
    IMPLICIT = 2
    """Not written as a call: an edge if it reaches the project's code, and else not counted."""
    SILENT = 3
    """Wanted only for its result. The callee is referred to, not called."""
    DELEGATE = 4
    """A constructor calling another, `super(...)` or `this(...)`. The callee is that class."""


class Access(IntFlag):
    """What a reference does with a field, or with a model's rows."""

    NONE = 0
    """The code does not show it."""
    READ = 1
    WRITE = 2
    BOTH = 3


class _Expression(
    Struct, frozen=True, array_like=True, omit_defaults=True, gc=False, tag_field="_"
):
    pass


@final
class Name(_Expression, frozen=True, tag=0):
    """An identifier, looked up from `scope` as it stands at byte offset `at`."""

    name: str
    scope: int
    at: int = END - 1
    line: int = 0
    space: int = ORDINARY
    access: Access = Access.READ
    """For a write that is no `Store`, such as `count++`."""


@final
class Member(_Expression, frozen=True, tag=1):
    """`base.name`."""

    base: Expression
    name: str
    line: int = 0
    space: int = ORDINARY
    is_unpacked: bool = False
    """Read by a pattern, as in `{name} = base`, which refers to a getter without a CALLS edge."""
    access: Access = Access.READ


@final
class Call(_Expression, frozen=True, tag=2):
    """A call or a construction. `labels` is empty if every argument is positional."""

    callee: Expression
    arguments: tuple[Expression, ...] = ()
    line: int = 0
    labels: tuple[str, ...] = ()
    kind: CallKind = CallKind.CALL
    argument_lines: tuple[int, ...] = ()
    """Where each argument starts. A front end may give them if there are keywords below `line`."""


@final
class Apply(_Expression, frozen=True, tag=3):
    """`base[arguments]`: type arguments for a class, alias or function, and else an index."""

    base: Expression
    arguments: tuple[Expression, ...]
    line: int = 0


@final
class Element(_Expression, frozen=True, tag=4):
    """What a loop, an `await`, an operator or the like gets from `base`.

    `protocol` is a key of `Rules.protocols`, or else the name of the one member that answers it.
    With a `position`, a `Row` gives just the item that stands there.
    """

    base: Expression
    protocol: str
    line: int = 0
    position: int | None = None
    arguments: tuple[Expression, ...] = ()


@final
class Self(_Expression, frozen=True, tag=5):
    """The receiver inside the class scope `scope`: an instance, or if `static` its class."""

    scope: int
    static: bool = False


@final
class Super(_Expression, frozen=True, tag=6):
    """The receiver, with members looked up only past the class scope `scope`."""

    scope: int
    static: bool = False


@final
class Declared(_Expression, frozen=True, tag=7):
    """The function, lambda, class, alias or namespace that one of the file's scopes is."""

    scope: int


@final
class Imported(_Expression, frozen=True, tag=8):
    """A module, by the specifier that the language's module map understands.

    Each one with a line is an IMPORTS edge.
    """

    specifier: str
    line: int = 0


@final
class Literal(_Expression, frozen=True, eq=False, tag=9):
    """A constant of the built-in class `type`. The null value has the type ""."""

    type: str
    text: str = ""
    line: int = 0
    """That of a string, if the front end gives it. Equal constants may differ in it."""

    def __eq__(self, other: object) -> bool:
        return type(other) is Literal and self.text == other.text and self.type == other.type

    def __ne__(self, other: object) -> bool:
        # `Struct` has its own, which would compare by identity.
        return not self == other

    def __hash__(self) -> int:
        return hash((self.type, self.text))


@final
class Collection(_Expression, frozen=True, tag=10):
    """An instance of the built-in class `type`, with one expression for each type parameter."""

    type: str
    contents: tuple[Expression, ...] = ()


@final
class Row(_Expression, frozen=True, tag=11):
    """A tuple or several results: a `Collection` that remembers each item's position."""

    type: str
    items: tuple[Expression, ...]


@final
class Either(_Expression, frozen=True, tag=12):
    """Any of the options: a conditional, `a or b`, a union or an intersection."""

    options: tuple[Expression, ...]


@final
class Cast(_Expression, frozen=True, tag=13):
    """An instance of `type`, made from `value` if there is one.

    A `hint` leaves the value its own type, and only tells lambdas in it what is expected of them.
    """

    type: Expression
    value: Expression | None = None
    hint: bool = False


@final
class Narrow(_Expression, frozen=True, tag=14):
    """`value` where a test has shown that it is (or, if `negated`, is not) of `type`.

    `type` repeats a piece of source that stands elsewhere, so it makes no edges.
    """

    value: Expression
    type: Expression
    negated: bool = False


@final
class Guarded(_Expression, frozen=True, tag=15):
    """The type that a call of a type guard vouches for; nothing, if the callee is no guard."""

    call: Call


@final
class TypeOf(_Expression, frozen=True, tag=16):
    """The type whose instances are `value`: `typeof x`, `type[Order]`, the type of `this`."""

    value: Expression


@final
class ClassOf(_Expression, frozen=True, tag=17):
    """The class of `value` at run time."""

    value: Expression


@final
class TypeParameter(_Expression, frozen=True, tag=18):
    """The declaration of a type variable."""

    name: str
    bound: Expression | None = None
    default: Expression | None = None


@final
class Unknown(_Expression, frozen=True, tag=19):
    """Anything else, computed from `parts`. Its type is the built-in class `type`, if given."""

    parts: tuple[Expression, ...] = ()
    type: str = ""


@final
class Expected(_Expression, frozen=True, tag=20):
    """The type that is expected where the empty scope `anchor` stands as a hint.

    `new(1)`, which leaves its class to the context, is
    `Cast(Declared(anchor), Call(Expected(anchor), ...), hint=True)`.
    """

    anchor: int


@final
class Having(_Expression, frozen=True, tag=21):
    """As the `type` of a `Narrow`: what has the member `name`, holding one of `texts` if given."""

    name: str
    texts: tuple[str, ...] = ()


Expression: TypeAlias = (
    Name
    | Member
    | Call
    | Apply
    | Element
    | Self
    | Super
    | Declared
    | Imported
    | Literal
    | Collection
    | Row
    | Either
    | Cast
    | Narrow
    | Guarded
    | TypeOf
    | ClassOf
    | TypeParameter
    | Unknown
    | Expected
    | Having
)

NULL: Final = Literal("")
UNKNOWN: Final = Unknown()


def either(options: list[Expression]) -> Expression:
    """The simplest expression for any of the options."""
    return options[0] if len(options) == 1 else Either(tuple(options))


_PARTS: dict[type, Callable[[Any], tuple[Expression, ...]]] = {
    Member: lambda it: (it.base,),
    Call: lambda it: (it.callee, *it.arguments),
    Apply: lambda it: (it.base, *it.arguments),
    Element: lambda it: (it.base, *it.arguments),
    Unknown: attrgetter("parts"),
    Collection: attrgetter("contents"),
    Row: attrgetter("items"),
    Either: attrgetter("options"),
    Narrow: lambda it: (it.value,),
    TypeOf: lambda it: (it.value,),
    ClassOf: lambda it: (it.value,),
    Cast: lambda it: (it.type, it.value) if it.value else (it.type,),
    TypeParameter: lambda it: tuple(filter(None, (it.bound, it.default))),
}


def parts_of(expression: Expression) -> tuple[Expression, ...]:
    """The expressions directly inside one, less those that only repeat other source."""
    parts = _PARTS.get(type(expression))
    return parts(expression) if parts else ()


def walk(root: Expression) -> Iterator[Expression]:
    """An expression and all those inside it."""
    pending = [root]
    while pending:
        yield (each := pending.pop())
        pending += parts_of(each)


def entries_of(table: Expression) -> list[tuple[Expression, Expression]]:
    """The keys and values of a table's literal, less what it spreads."""
    if type(table) is not Collection or len(table.contents) != 2:
        return []
    keys, values = (it.options if type(it) is Either else (it,) for it in table.contents)
    own = [it for it in values if type(it) is not Element or it.protocol != VALUES]
    if len(keys) == 1 and len(own) > 1:
        return [(keys[0], table.contents[1])]
    return list(zip(keys, own, strict=True)) if len(keys) == len(own) else []


def member_path(expression: Expression) -> tuple[Expression, list[str]]:
    """What `a.b.c` starts with, and the names that follow it."""
    names: list[str] = []
    while type(expression) is Member:
        names.append(expression.name)
        expression = expression.base
    return expression, names[::-1]


def last_name(expression: Expression) -> str:
    """The name that ends an expression's head: `b` in `a.b[c](d)`. Empty if there is none."""
    head = head_of(expression)
    return head.name if type(head) is Name or type(head) is Member else ""


def head_of(expression: Expression) -> Expression:
    """What is named at the start of a call or a type application: `a.b` in `a.b[c](d)(e)`."""
    while type(expression) is Call or type(expression) is Apply:
        expression = expression.callee if type(expression) is Call else expression.base
    return expression
