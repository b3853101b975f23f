"""The names by which the lowering and the rules refer to stubs/builtin.go."""

from typing import Final

from codehop_ingest.expressions import PRELUDE, Apply, Expression, Name

# Types that Go writes with punctuation. An array counts as a slice.
SLICE: Final = "__slice__"
MAP: Final = "__map__"
CHANNEL: Final = "__chan__"
RESULTS: Final = "__results__"
EMPTY_STRUCT: Final = "__empty__"

# Members that stand for syntax.
KEY: Final = "__key__"
ELEMENT: Final = "__element__"
CALL: Final = "__call__"

# Protocols.
RANGE_FIRST: Final = "range first"
RANGE_SECOND: Final = "range second"
RESULT: Final = "result"

PLAIN_FUNCTIONS: Final = frozenset(
    {"clear", "close", "complex", "delete", "imag", "panic", "print", "println", "real"}
)
"""The built-in functions that need no stub, since nothing is called on their results."""

OWN_PACKAGE: Final = "."
"""The specifier of the package that a file belongs to."""


def builtin_named_by(expression: Expression) -> str:
    """The name in a type that `shorthands.builtin` made; "" for anything else."""
    head = expression.base if type(expression) is Apply else expression
    return head.name if type(head) is Name and head.scope == PRELUDE else ""


STANDARD_PACKAGES = frozenset({
    "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database",
    "debug", "embed", "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image",
    "index", "io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "plugin", "reflect",
    "regexp", "runtime", "slices", "sort", "strconv", "strings", "sync", "syscall", "testing",
    "text", "time", "unicode", "unique", "unsafe", "weak",
})  # fmt: skip
"""How the paths of the standard library start."""
