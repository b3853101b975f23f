"""The synthetic names and lookup spaces that the C front end, its stubs and its rules share."""

from codehop_ingest.expressions import METHOD, VALUE, Apply, Element, Expression
from codehop_ingest.languages.shorthands import builtin_type

POINTER = "_pointer"
"""The prelude class of pointers and arrays."""
STRING = "str"
CONSTRUCTOR = "<init>"
DESTRUCTOR = "<destroy>"
CONVERTED = "<from>"
"""The member whose types a class's constructors convert."""
PASTE = "##"
NAMESPACE = "::"
"""What parts the names in a qualified name, and starts the specifier of a namespace."""

# Of two methods that differ only in `const`, each is bound for one kind of receiver.
ON_MUTABLE = VALUE
ON_CONSTANT = METHOD
ANY_VALUE = ON_MUTABLE | ON_CONSTANT
OWNED = 16
"""The fields that hold an object itself, which a constructor therefore constructs."""

# A signature starts with these where the head of a definition may not tell.
PRIVATE = "private: "
EXPORTED = "extern "


def pointer_to(pointee: Expression) -> Expression:
    return Apply(builtin_type(POINTER), (pointee,))


def arrow(base: Expression, line: int = 0) -> Expression:
    """The object on which `base->` looks for a member."""
    return Element(base, "->", line)
