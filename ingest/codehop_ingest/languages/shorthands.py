"""Short ways to build the expressions that several front ends need."""

from collections.abc import Iterable

from msgspec.structs import replace

from codehop_ingest.expressions import (
    ORDINARY,
    PRELUDE,
    TYPE,
    Access,
    Apply,
    Expression,
    Literal,
    Member,
    Name,
    Unknown,
)


def builtin(name: str, *arguments: Expression, space: int = ORDINARY) -> Expression:
    """A type from the language's stubs, which no declaration in the file can shadow."""
    plain = Name(name, PRELUDE, space=space)
    return Apply(plain, arguments) if arguments else plain


def builtin_type(name: str, *arguments: Expression) -> Expression:
    """A `builtin` in a language whose types have a namespace of their own."""
    return builtin(name, *arguments, space=TYPE)


def member_chain(
    base: Expression, names: Iterable[str], line: int = 0, space: int = ORDINARY
) -> Expression:
    """`base.a.b.c`."""
    for name in names:
        base = Member(base, name, line, space)
    return base


def any_has_type(type: str, *operands: Expression) -> bool:
    """Whether an operand is known to be of a built-in type without resolving anything."""
    return any(isinstance(each, Literal | Unknown) and each.type == type for each in operands)


def changed(place: Expression, access: Access = Access.BOTH) -> Expression:
    """A variable or member, marked as written to."""
    return replace(place, access=access) if isinstance(place, Name | Member) else place
