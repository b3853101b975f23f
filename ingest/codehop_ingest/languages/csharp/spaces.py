"""C#'s spaces of names, and the names that its front end and its module map agree on.

`Task` and `Task<T>` are different types, and `Parse<T>(s)` cannot mean `Parse(s)`. So each count
of type parameters is a space of its own.
"""

from typing import Final

from codehop_ingest.expressions import INJECTED, METHOD, TYPE, VALUE

ATTRIBUTE: Final = 1 << 10
"""The attribute classes, by their names without `Attribute`."""
PART: Final = 1 << 11
"""The parts of a partial type other than the one that stands for it."""
ANY: Final = (1 << 60) - 1 & ~INJECTED
CALLABLE: Final = VALUE | METHOD
READABLE: Final = VALUE | METHOD | TYPE

CONSTRUCTOR: Final = "<init>"
INDEXER: Final = "this[]"
INDEX_SETTER: Final = "this[]="
SETS_ITEM: Final = "__setitem__"
"""The protocol of `container[key] = value`, by the name under which data flow knows it."""
CONVERTS_FROM: Final = "%from"
CONVERTS_TO: Final = "%to"
GLOBAL_USINGS: Final = "%usings"
"""The name of the `Linkage` to a file's global using directives."""
TOP_LEVEL: Final = "args"
"""The variable that a file has if it has top-level statements."""
PARTIAL: Final = "partial"
"""The signature of the `Linkage` of a part of a type."""
INSIDE: Final = ":"
"""The specifier `A:B` is `using B` inside the namespace `A`, and `A:` is that namespace itself."""
IMPLIED: Final = "/*implied*/"
"""Opens the arguments of a call that Razor may make. It counts only if a method fits it."""
NESTED: Final = "+"
"""What joins the name of a type to that of the type around it, in a `Linkage`."""

# The stubs' classes for what the language builds in.
ARRAY: Final = "array"
ITEMS: Final = "items"
SEQUENCE: Final = "sequence"
GROUP: Final = "grouping"
TYPE_OF: Final = "type"
TASK: Final = "task"
TUPLE: Final = "tuple"
BUILT_IN: Final = frozenset({ARRAY, ITEMS, SEQUENCE, GROUP, TASK, TUPLE, TYPE_OF})
"""They are generic, and yet in the space TYPE too."""

_MOST_ARGUMENTS = 20


def type_space(count: int) -> int:
    return 1 << 12 + min(count, _MOST_ARGUMENTS) if count else TYPE


def method_space(count: int) -> int:
    return 1 << 36 + min(count, _MOST_ARGUMENTS) if count else CALLABLE
